// Changes to the map under which everything stays where it is on the ground.

import { Plane, gap } from "../board/plane.js";
import { listOf, put, valueAt } from "./document.js";

const HEX_ROWS_IN_A_CELL = 2 / Math.sqrt(3);

/** @param {number[]} numbers */
export const tidy = (numbers) =>
  /** @type {Point} */ (numbers.map((number) => Number(number.toFixed(3)) + 0));

/** Lay the picture on a box, in metres, whatever the map's size. @param {Data} data @param {Plane} plane @param {Box | null} box */
export function layPicture(data, plane, box) {
  if (!box) return;
  const [left, top, right, bottom] = box;
  put(data, ["map", "image_at"], tidy(plane.metresToPoint([left, top])));
  put(data, ["map", "image_size"], tidy([right - left, bottom - top].map((m) => m / plane.cell)));
}

/** The columns and rows that reach a spot. @param {Plane} plane @param {Point} metres */
function sizeTo(plane, metres) {
  const staggered = (/** @type {number} */ axis) =>
    plane.grid === "hex" && axis === Number(plane.pointy) ? HEX_ROWS_IN_A_CELL : 1;
  const margin = plane.grid === "hex" ? 0.5 : -0.05;
  return metres.map((m, axis) =>
    Math.max(Math.ceil((m / plane.cell) * staggered(axis) + margin), 1),
  );
}

/** Every table that has an `at`: fighters, their members, and a ruleset's own. @param {Data} data @returns {Data[]} */
function standing(data) {
  const listed = Object.values(data).filter(Array.isArray).flat();
  const members = listed.flatMap((one) => Object.values(valueAt(one, "members") ?? {}));
  return [...listed, ...members].filter((one) => Array.isArray(valueAt(one, "at")));
}

/** @param {Data} data @param {Scenery} scenery @param {string} grid */
export function regrid(data, scenery, grid) {
  const old = new Plane(scenery);
  const cell = grid === "none" ? 1 : old.grid === "none" ? 1.5 : old.cell;
  const plane = new Plane({ grid, cell, hex_tops: scenery.hex_tops });
  const moved = (/** @type {Point} */ point) => tidy(plane.metresToPoint(old.pointToMetres(point)));
  /** @type {(table: Data, key: string, convert: (value: any) => any) => unknown} */
  const convert = (table, key, how) =>
    valueAt(table, key) && put(table, [key], how(valueAt(table, key)));

  put(data, ["map", "grid"], grid);
  if (old.grid === "none") put(data, ["map", "cell"], null);
  // What lies above or left of 0,0, as half of the first hex does, would be off the new map.
  const onMap = (/** @type {Point} */ spot) =>
    /** @type {Point} */ (scenery.bounds ? spot.map((m) => Math.max(m, 0)) : spot);
  for (const table of standing(data))
    convert(table, "at", (at) => plane.placeAt(onMap(old.placeToMetres(at))));
  const places = Object.values(data.places ?? {});
  for (const part of [...listOf(data, "walls"), ...listOf(data, "zones"), ...places]) {
    for (const key of ["from", "to", "centre"]) convert(part, key, moved);
    convert(part, "points", (points) => points.map(moved));
  }
  if (scenery.bounds)
    put(data, ["map", "size"], sizeTo(plane, [scenery.bounds[2], scenery.bounds[3]]));
  layPicture(data, plane, scenery.picture);
}

/**
 * Scale and slide the picture so that two spots on it are `cells` apart, and on the grid. The map
 * takes its size, but for what it needs to hold everyone.
 * @param {Data} data @param {Scenery} scenery @param {Point[]} others the spots to hold
 * @param {Point} a @param {Point} b @param {number} cells
 */
export function lineUp(data, scenery, others, a, b, cells) {
  const plane = new Plane(scenery);
  const [left, top, right, bottom] = /** @type {Box} */ (scenery.picture);
  const apart =
    plane.grid === "square" ? Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) : gap(a, b);
  const scale = (cells * plane.cell) / apart;
  /** @type {Point} */
  const scaled = [(a[0] - left) * scale, (a[1] - top) * scale];
  const onGrid =
    plane.grid === "none"
      ? scaled
      : plane.grid === "hex"
        ? plane.placeToMetres(plane.placeAt(scaled))
        : plane.pointToMetres(plane.cornerAt(scaled));
  const [x, y] = [onGrid[0] - scaled[0], onGrid[1] - scaled[1]];
  /** @type {Box} */
  const box = [x, y, x + (right - left) * scale, y + (bottom - top) * scale];
  layPicture(data, plane, box);
  const reach = (/** @type {number} */ axis) =>
    others.reduce((most, spot) => Math.max(most, spot[axis] + plane.cell / 10), box[axis + 2]);
  if (scenery.bounds) put(data, ["map", "size"], sizeTo(plane, [reach(0), reach(1)]));
}

/** Do without a map, or stand everyone on an empty one. @param {Data} data @param {boolean} placed */
export function setPlaced(data, placed) {
  const visibility = valueAt(data.map, "visibility") ?? null;
  for (const key of ["map", "places"]) put(data, [key], null);
  put(data, ["map", "visibility"], visibility);
  if (placed) put(data, ["map", "bodies"], true);
  for (const table of standing(data)) put(table, ["at"], null);
  if (placed)
    for (const [index, fighter] of (data.fighters ?? []).entries()) fighter.at = [2 * index, 0];
}
