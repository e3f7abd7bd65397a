// Between metres on the plane and an encounter's own coordinates, as geometry/layout.py has them.

const HEX_ROW = Math.sqrt(3) / 2;

/** @param {number} value @param {number} step */
const toStep = (value, step) => Number((Math.round(value / step) * step).toFixed(4)) + 0;

export class Plane {
  /** @param {Pick<Scenery, "grid" | "hex_tops" | "cell">} scenery */
  constructor({ grid, hex_tops, cell }) {
    this.grid = grid;
    this.pointy = hex_tops === "pointy";
    this.cell = cell;
  }

  /** @param {Point} point a wall's end or a zone's corner @returns {Point} */
  pointToMetres([x, y]) {
    if (this.grid === "hex")
      [x, y] = this.pointy ? [x + y / 2, y * HEX_ROW] : [x * HEX_ROW, y + x / 2];
    return [x * this.cell, y * this.cell];
  }

  /** @param {Point} metres @returns {Point} */
  metresToPoint(metres) {
    const [x, y] = [metres[0] / this.cell, metres[1] / this.cell];
    if (this.grid !== "hex") return [x, y];
    return this.pointy ? [x - y / HEX_ROW / 2, y / HEX_ROW] : [x / HEX_ROW, y - x / HEX_ROW / 2];
  }

  /** The middle of a place. @param {Point} place @returns {Point} */
  placeToMetres([x, y]) {
    return this.pointToMetres(this.grid === "square" ? [x + 0.5, y + 0.5] : [x, y]);
  }

  /** The cell under a spot; with no grid, the spot to the half metre. @param {Point} metres @returns {Point} */
  placeAt(metres) {
    const [x, y] = this.metresToPoint(metres);
    if (this.grid === "none") return [toStep(x, 0.5), toStep(y, 0.5)];
    if (this.grid === "square") return [Math.floor(x), Math.floor(y)];
    const [q, r, s] = [Math.round(x), Math.round(y), Math.round(-x - y)];
    const [dq, dr, ds] = [Math.abs(q - x), Math.abs(r - y), Math.abs(s + x + y)];
    if (dq > Math.max(dr, ds)) return [-r - s + 0, r + 0];
    return [q + 0, (dr > ds ? -q - s : r) + 0];
  }

  /** The nearest point to which a wall is drawn. @param {Point} metres @returns {Point} */
  cornerAt(metres) {
    const step = this.grid === "none" ? 0.5 : this.grid === "hex" ? 1 / 3 : 1;
    const [x, y] = this.metresToPoint(metres);
    return [toStep(x, step), toStep(y, step)];
  }

  /** A cell as path data. @param {Point} place @param {number} [width] in metres */
  outline(place, width = this.cell) {
    const [x, y] = this.placeToMetres(place);
    if (this.grid !== "hex")
      return `M${x - width / 2} ${y - width / 2}h${width}v${width}h${-width}z`;
    const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
      const angle = (Math.PI / 3) * (corner + (this.pointy ? 0.5 : 0));
      const radius = width / Math.sqrt(3);
      return `${x + radius * Math.cos(angle)} ${y + radius * Math.sin(angle)}`;
    });
    return `M${corners.join("L")}z`;
  }

  /** The middle of the next place in a direction. @param {Point} metres @param {Point} direction */
  stepFrom(metres, [dx, dy]) {
    const [x, y] = this.placeAt(metres);
    // Hex rows are staggered, so every other step leans back to keep a straight course.
    if (this.grid === "hex" && this.pointy) dx -= Math.floor((y + dy) / 2) - Math.floor(y / 2);
    if (this.grid === "hex" && !this.pointy) dy -= Math.floor((x + dx) / 2) - Math.floor(x / 2);
    return this.placeToMetres([x + dx, y + dy]);
  }
}

/** @param {Point[]} spots */
export const line = (spots) => `M${spots.map((spot) => spot.join(" ")).join("L")}`;

/** @param {Point} a @param {Point} b */
export const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** From a spot to the nearest part of a wall. @param {Point} spot @param {{start: Point, end: Point}} wall */
export function gapToWall(spot, { start, end }) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const along = ((spot[0] - start[0]) * dx + (spot[1] - start[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return gap(spot, [start[0] + dx * share, start[1] + dy * share]);
}

/** @param {Point[]} spots @param {number} margin @returns {Box} */
export function boxRound(spots, margin) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of spots) {
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  return spots.length
    ? [left - margin, top - margin, right + margin, bottom + margin]
    : [0, 0, 30, 20];
}

/** A box as the attributes of a `rect`. @param {Box} box */
export const rectangle = ([x, y, right, bottom]) => ({
  x,
  y,
  width: right - x,
  height: bottom - y,
});
