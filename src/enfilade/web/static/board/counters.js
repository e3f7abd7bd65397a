// The fighters on the board. Each keeps its element, so that a move glides.

import { fill, setStyle, svg } from "../dom.js";
import { counter } from "../sides.js";
import { initials, shortened } from "../words.js";
import { gap } from "./plane.js";

const RADIUS = 18;
const FAR = 1e6;

export class Counters {
  /** @type {Map<string, {element: SVGGElement, drawn: string}>} */
  #placed = new Map();

  /** @param {SVGGElement} layer */
  constructor(layer) {
    this.layer = layer;
  }

  /** @param {Record<string, Fighter>} fighters @param {Record<string, Token>} tokens @param {number} cell */
  show(fighters, tokens, cell) {
    for (const [name, { element }] of this.#placed) {
      if (Object.hasOwn(tokens, name)) continue;
      element.remove();
      this.#placed.delete(name);
    }
    const standing = Object.keys(tokens).filter((name) => !fighters[name].down);
    for (const [name, { centre, size }] of Object.entries(tokens)) {
      const fighter = fighters[name];
      const placed = this.#placed.get(name) ?? {
        element: svg("g", { class: "counter", "data-fighter": name }),
        drawn: "",
      };
      const { element } = placed;
      this.#placed.set(name, placed);
      this.move(name, centre);
      const gaps = standing
        .filter((one) => one !== name)
        .map((one) => gap(centre, tokens[one].centre));
      setStyle(element, {
        "--size": (cell * size * 0.44) / RADIUS,
        "--room": Math.min(FAR, ...gaps) / 2 / RADIUS,
      });
      element.classList.toggle("down", fighter.state !== "up");
      element.classList.toggle("unseen", fighter.remembered || fighter.notes.includes("hidden"));
      if (placed.drawn !== (placed.drawn = JSON.stringify({ ...fighter, at: null })))
        fill(element, parts(name, fighter));
      if (!element.isConnected)
        fighter.down ? this.layer.prepend(element) : this.layer.append(element);
    }
  }

  /** @param {string} name @param {Point} spot */
  move(name, [x, y]) {
    const element = this.#placed.get(name)?.element;
    if (element) setStyle(element, { translate: `${x}px ${y}px` });
  }

  /** Give each class to the one fighter named for it. @param {Record<string, string | null>} roles */
  mark(roles) {
    for (const [name, { element }] of this.#placed) {
      for (const [role, who] of Object.entries(roles)) element.classList.toggle(role, who === name);
    }
  }
}

/** @param {string} name @param {Fighter} fighter */
function parts(name, fighter) {
  const stance = fighter.remembered
    ? "last seen"
    : fighter.state === "surrendered"
      ? fighter.state
      : fighter.down || fighter.posture === "standing"
        ? ""
        : fighter.posture;
  const named = initials(name) !== name;
  const left = 1 - Math.min(fighter.harm ?? 0, 1);
  return [
    svg(
      "g",
      { class: "body" },
      svg("circle", { class: "halo", r: 23 }),
      svg("path", {
        class: "reticle",
        d: "M-23-13v-10h10M13-23h10v10M23 13v10h-10M-13 23h-10v-10",
      }),
      counter(fighter.side, name),
      fighter.down && svg("path", { class: "cross", d: "M-12-12 12 12M12-12-12 12" }),
      !fighter.down &&
        left < 1 && [
          svg("rect", { class: "health-track", x: -14, y: -25, width: 28, height: 5, rx: 2.5 }),
          svg("rect", { class: "health", x: -14, y: -25, width: 28 * left, height: 5, rx: 2.5 }),
        ],
    ),
    svg(
      "g",
      { class: "tag" },
      named && svg("text", { class: "name", y: 13 }, shortened(name, 16)),
      stance && svg("text", { class: "stance", y: named ? 25 : 13 }, stance),
    ),
  ];
}
