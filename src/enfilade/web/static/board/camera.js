// Which part of the plane is on screen.

import { setStyle } from "../dom.js";

const MOST_PIXELS_A_METRE = 400;
const MARGIN = 22;

export class Camera {
  x = 0;
  y = 0;
  /** Pixels in a metre. */
  zoom = 20;
  /** @type {Box} */
  #home = [0, 0, 30, 20];
  #moved = false;

  /** @param {Element} screen @param {SVGGElement} world */
  constructor(screen, world) {
    this.screen = screen;
    this.world = world;
    new ResizeObserver(() => this.#moved || this.fit()).observe(screen);
  }

  /** Set what `fit` shows, and show it. @param {Box} box */
  frame(box) {
    this.#home = box;
    this.fit();
  }

  fit() {
    const { width, height } = this.screen.getBoundingClientRect();
    const [left, top, right, bottom] = this.#home;
    if (width <= 2 * MARGIN || height <= 2 * MARGIN) return;
    const across = Math.min(
      (width - 2 * MARGIN) / (right - left),
      (height - 2 * MARGIN) / (bottom - top),
    );
    this.zoom = Math.min(across, MOST_PIXELS_A_METRE);
    this.x = (width - (left + right) * this.zoom) / 2;
    this.y = (height - (top + bottom) * this.zoom) / 2;
    this.#apply();
    this.#moved = false;
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.#apply();
  }

  /** @param {number} factor @param {Point} [about] in the window's pixels; by default the middle */
  zoomBy(factor, about) {
    const box = this.screen.getBoundingClientRect();
    const [x, y] = about
      ? [about[0] - box.left, about[1] - box.top]
      : [box.width / 2, box.height / 2];
    const least = 40 / Math.max(this.#home[2] - this.#home[0], this.#home[3] - this.#home[1]);
    const change = Math.max(least, Math.min(MOST_PIXELS_A_METRE, this.zoom * factor)) / this.zoom;
    this.zoom *= change;
    this.pan((x - this.x) * (1 - change), (y - this.y) * (1 - change));
  }

  /** Bring a spot to the middle if it is off screen. @param {Point} spot */
  reveal(spot) {
    const { width, height } = this.screen.getBoundingClientRect();
    const [x, y] = [spot[0] * this.zoom + this.x, spot[1] * this.zoom + this.y];
    if (width && (x < 10 || y < 10 || x > width - 10 || y > height - 10))
      this.pan(width / 2 - x, height / 2 - y);
  }

  /** @param {Point} pixel in the window @returns {Point} */
  metresAt([x, y]) {
    const { left, top } = this.screen.getBoundingClientRect();
    return [(x - left - this.x) / this.zoom, (y - top - this.y) / this.zoom];
  }

  #apply() {
    this.#moved = true;
    this.world.setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.zoom})`);
    // Counters and labels size themselves from this, so that they stay legible at any zoom.
    setStyle(this.world, { "--pixel": 1 / this.zoom });
  }
}
