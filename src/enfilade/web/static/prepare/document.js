// Changing an encounter's data, whose keys may be in any spelling.

import { Plane } from "../board/plane.js";

/** @param {string} word */
const fold = (word) =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .replace(/[\s_-]+/g, "-");

/** @param {Data} table @param {string} key */
const spelling = (table, key) =>
  Object.keys(table).find((given) => fold(given) === fold(key)) ?? key;

/** @param {Data | undefined} table @param {string} key */
export const valueAt = (table, key) => table?.[spelling(table, key)];

/** Put a value at the end of a path. Null removes the key. @param {Data} table @param {string[]} path @param {any} value */
export function put(table, [key, ...rest], value) {
  const given = spelling(table, key);
  if (rest.length) put((table[given] ??= {}), rest, value);
  else if (value === null) delete table[given];
  else table[given] = value;
}

/** The map's walls or zones, to be changed in place. @param {Data} data @param {"walls" | "zones"} key @returns {Data[]} */
export function listOf(data, key) {
  const list = valueAt(data.map, key) ?? [];
  put(data, ["map", key], list);
  return list;
}

/** @param {Data} data @param {string} name @returns {Data} */
export const fighterIn = (data, name) =>
  data.fighters.find((/** @type {Data} */ one) => valueAt(one, "name").trim() === name);

/** `stem` and the first number that makes it new. @param {Data} data @param {string} stem */
export function freeName(data, stem) {
  const taken = new Set(
    (data.fighters ?? []).map((/** @type {Data} */ one) => fold(valueAt(one, "name"))),
  );
  for (let number = 1; ; number++)
    if (!taken.has(fold(`${stem} ${number}`))) return `${stem} ${number}`;
}

/** Change the grid. Everything stays where it is on the ground. @param {Data} data @param {Scenery} scenery @param {string} grid */
export function regrid(data, scenery, grid) {
  const old = new Plane(scenery);
  const cell = grid === "none" ? 1 : old.grid === "none" ? 1.5 : old.cell;
  const plane = new Plane({ grid, cell, hex_tops: scenery.hex_tops });
  const tidy = (/** @type {number[]} */ numbers) =>
    numbers.map((number) => Number(number.toFixed(3)));
  const moved = (/** @type {Point} */ point) => tidy(plane.metresToPoint(old.pointToMetres(point)));
  const scaled = (/** @type {Point} */ size) =>
    tidy(size.map((length) => (length * old.cell) / cell));
  /** @type {(table: Data, key: string, convert: (value: any) => any) => unknown} */
  const convert = (table, key, how) =>
    valueAt(table, key) && put(table, [key], how(valueAt(table, key)));

  put(data, ["map", "grid"], grid);
  if (old.grid === "none") put(data, ["map", "cell"], null);
  for (const fighter of data.fighters ?? [])
    convert(fighter, "at", (at) => plane.placeAt(old.placeToMetres(at)));
  for (const part of [...listOf(data, "walls"), ...listOf(data, "zones")]) {
    for (const key of ["from", "to", "centre"]) convert(part, key, moved);
    convert(part, "points", (points) => points.map(moved));
  }
  convert(data.map, "size", (size) =>
    scaled(size).map((length, axis) =>
      Math.ceil(length * (grid === "hex" && axis === Number(plane.pointy) ? 1.16 : 1)),
    ),
  );
  convert(data.map, "image_size", scaled);
  convert(data.map, "image_at", moved);
}

/** Do without a map, or stand everyone on an empty one. @param {Data} data @param {boolean} placed */
export function setPlaced(data, placed) {
  put(data, ["map"], null);
  (data.fighters ?? []).forEach((/** @type {Data} */ fighter, /** @type {number} */ index) =>
    put(fighter, ["at"], placed ? [2 * index, 0] : null),
  );
}
