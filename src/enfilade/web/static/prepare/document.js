// Changing an encounter's data, whose keys may be in any spelling.

/** @param {string} word */
export const fold = (word) =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .replace(/[\s_-]+/g, "-");

/** @param {Data} table @param {string} key */
const spelling = (table, key) => Object.keys(table).find((given) => fold(given) === fold(key));

/** @param {any} table @param {...string} path @returns {any} */
export const valueAt = (table, ...path) =>
  path.reduce((inner, key) => {
    const given = inner && typeof inner === "object" ? spelling(inner, key) : undefined;
    return given === undefined ? undefined : inner[given];
  }, table);

/**
 * Put a value at the end of a path. Null removes the key, and any table that this leaves empty.
 * @param {Data} table @param {string[]} path @param {any} value
 */
export function put(table, [key, ...rest], value) {
  const given = spelling(table, key) ?? key;
  if (rest.length) {
    const inner = valueAt(table, key) || {};
    put(inner, rest, value);
    value = Object.keys(inner).length ? inner : null;
  }
  // Defined, not assigned: a weapon may be named "__proto__".
  const plainly = { value, enumerable: true, writable: true, configurable: true };
  if (value === null) delete table[given];
  else Object.defineProperty(table, given, plainly);
}

/** Give one of a section's tables another key, where it stands. @param {Data} data @param {string} section @param {string} old @param {string} key */
export function rekey(data, section, old, key) {
  const entries = Object.entries(data[section] ?? {});
  data[section] = Object.fromEntries(entries.map(([k, v]) => [fold(k) === fold(old) ? key : k, v]));
}

/** A key that takes one value or a list, as a list. @param {any} value @returns {any[]} */
export const asList = (value) => (value == null ? [] : [value].flat());

/** @param {string} word @param {string[]} known */
export const among = (word, known) => known.find((one) => fold(one) === fold(word));

/** The map's walls or zones, to be changed in place. @param {Data} data @param {"walls" | "zones"} key @returns {Data[]} */
export function listOf(data, key) {
  const list = valueAt(data.map, key) ?? [];
  put(data, ["map", key], list);
  return list;
}

/** `stem` and the first number that makes it new. @param {string[]} taken @param {string} stem */
export function freeName(taken, stem) {
  for (let number = 1; ; number++)
    if (!among(`${stem} ${number}`, taken)) return `${stem} ${number}`;
}
