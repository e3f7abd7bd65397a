// Changing an encounter's data, whose keys may be in any spelling.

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
