// Who is in the fight: adding, changing and removing fighters, and what is said of their sides.

import { hasPlaces } from "../board/board.js";
import { button, html, toast } from "../dom.js";
import { editFighter } from "../editor.js";
import { field, grid, input } from "../fields.js";
import { roster } from "../roster.js";
import { sentence } from "../words.js";
import { conditionsInput, ordersInput } from "./conditions.js";
import { among, asList, fold, freeName, put, valueAt } from "./document.js";
import { chips, form, putChanged } from "./form.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */

/** What a copy of a fighter does not share with it. */
const PERSONAL = ["count", "members", "player", "carried_over"];

/** @param {Prepare} prepare */
export function cast(prepare) {
  const sides = prepare.sides();
  const add = (/** @type {string} */ side) =>
    button("Add", () => addFighter(prepare, side), {
      class: "quiet",
      "aria-label": `Add a fighter to ${side}`,
    });
  const forSide = (/** @type {string} */ side) =>
    html(
      "span",
      {},
      button("Edit", () => editSide(prepare, side), {
        class: "quiet",
        "aria-label": `Edit the side ${side}`,
      }),
      add(side),
    );
  const missing = ["blue", "red"]
    .filter((side) => !among(side, sides))
    .slice(0, Math.max(2 - sides.length, 0));
  const choose = (/** @type {string} */ name) => edit(prepare, name);
  return [
    roster(prepare.draft.view.situation, { selected: null, choose, forSide }),
    missing.map((side) =>
      html("div", { class: "side" }, html("header", {}, html("h2", {}, side), add(side))),
    ),
    chips(button("Another side…", () => addSide(prepare))),
  ];
}

/** A fighter's entry, and its number if that has a count. @param {Prepare} prepare @param {Data} data @param {string} name */
function entryOf(prepare, data, name) {
  const { entries } = prepare.draft;
  const [index, number] = Object.hasOwn(entries, name) ? entries[name] : [-1, null];
  // Someone whom an earlier change took away: what is done to them changes nothing.
  return { index, number, entry: /** @type {Data} */ (data.fighters?.[index] ?? {}) };
}

/** @param {Prepare} prepare @param {string} side @param {Point} [place] by default, beside the one that it copies */
export const addFighter = (prepare, side, place) =>
  prepare.alter((data) => {
    const { view, sheet, entries, groups } = prepare.draft;
    const known = Object.entries(view.situation.fighters);
    const model = known.findLast(([, one]) => one.side === side)?.[0];
    const weapon = known.find(([, one]) => one.weapon)?.[1].weapon ?? usualWeapon(sheet);
    const fighter =
      model === undefined ? { weapon } : structuredClone(entryOf(prepare, data, model).entry);
    for (const key of PERSONAL) put(fighter, [key], null);
    put(fighter, ["name"], freeName([...Object.keys(entries), ...groups], sentence(side)));
    put(fighter, ["side"], side);
    if (hasPlaces(view)) put(fighter, ["at"], place ?? freePlace(view, model));
    (data.fighters ??= []).push(fighter);
  });

/** @param {Sheet} sheet */
function usualWeapon(sheet) {
  const weapons = sheet.keys.find((one) => one.key === "weapon")?.choices ?? [];
  return weapons.find((name) => /pistol/.test(String(name))) ?? weapons[0];
}

/** @param {View} view @param {string | undefined} near @returns {Point} */
function freePlace({ situation: { fighters } }, near) {
  const taken = new Set(Object.values(fighters).map((one) => String(one.at)));
  const [x, y] = (near !== undefined && fighters[near].at) || [0, 0];
  for (let step = 0; ; step++) {
    /** @type {Point} */
    const place = [x, y >= step ? y - step : step];
    if (!taken.has(String(place))) return place;
  }
}

/** The first of a count takes along those who were not placed by hand. @param {Data} entry @param {number | null} number @param {any} place */
function stand(entry, number, place) {
  const leads = number === null || (number === 1 && !valueAt(entry, "members", "1", "at"));
  put(entry, leads ? ["at"] : ["members", String(number), "at"], place);
}

/** @param {Prepare} prepare @param {string} name @param {Point} place */
export const moveFighter = (prepare, name, place) =>
  prepare.alter((data) => {
    const { entry, number } = entryOf(prepare, data, name);
    stand(entry, number, place);
  });

/** Remove this one of a count, or the whole entry. @param {Prepare} prepare @param {string} name @param {1 | "all"} howMany */
export const removeFighter = (prepare, name, howMany) =>
  prepare.alter((data) => {
    const { index, entry, number } = entryOf(prepare, data, name);
    const alike = Object.values(prepare.draft.entries).filter(([other]) => other === index);
    if (howMany === "all" || alike.length <= 1) data.fighters?.splice(index, alike.length && 1);
    else if (number !== valueAt(entry, "count")) put(entry, ["members", String(number)], "");
    else setCount(entry, Number(number) - 1);
  });

/** @param {Data} entry @param {number | null} count */
export function setCount(entry, count) {
  put(entry, ["count"], count);
  for (const number of Object.keys(valueAt(entry, "members") ?? {}))
    if (Number(number) > (count ?? 0)) put(entry, ["members", number], null);
}

/** A weapon that is still carried keeps the rounds stated for it. @param {Data} entry */
const withItsRounds = (entry) => (/** @type {string} */ name) =>
  asList(valueAt(entry, "carries")).find((one) => among(name, asList(valueAt(one, "weapon")))) ??
  name;

/** A count is edited as one. @param {Prepare} prepare @param {string} name */
export async function edit(prepare, name) {
  await prepare.settled();
  const { sheet, document, groups } = prepare.draft;
  const { entry: stated, number, index } = entryOf(prepare, document, name);
  if (index < 0) return;
  const [entryName, side] = [valueAt(stated, "name").trim(), valueAt(stated, "side")];
  const given = (/** @type {string} */ key) => valueAt(stated, key);
  const described = (/** @type {string} */ key) => sheet.keys.find((one) => one.key === key);
  const plainly = (/** @type {string} */ key) => {
    const one = described(key);
    return one ? [input(one, given(key))] : [];
  };
  const labels = asList(given("group"));
  const own = {
    first: [input(field("name", "text", { required: true }), entryName), ...plainly("count")],
    story: [
      input(field("group", "text", { many: true, choices: groups, wide: false }), labels),
      ...["player", "temper"].flatMap(plainly),
      ordersInput(prepare, given("orders")),
      conditionsInput(prepare, "arrives", "Arrives", given("arrives"), "There from the start"),
      conditionsInput(prepare, "breaks", "Breaks", given("breaks"), "Never"),
    ].filter((one) => described(one.field.key)),
  };

  const save = (/** @type {import("../editor.js").Changes} */ changes) =>
    prepare.alter((data) => {
      const { entry } = entryOf(prepare, data, name);
      // Another weapon comes fully loaded, unless the rounds were stated with it.
      if (changes.some(([[key]]) => key === "weapon"))
        changes = [[["loaded"], null], [["spare"], null], ...changes];
      for (const [path, value] of changes) {
        if (path[0] === "at") stand(entry, number, value);
        else if (path[0] === "carries") put(entry, path, value && value.map(withItsRounds(entry)));
        else if (path[0] === "count") setCount(entry, value === 1 ? null : value);
        else {
          put(entry, path, path[0] === "group" && value?.length === 1 ? value[0] : value);
          for (const one of Object.keys(valueAt(entry, "members") ?? {}))
            if (valueAt(entry, "members", one, ...path) !== undefined)
              put(entry, ["members", one, ...path], null);
        }
      }
      const [newSide, newLabels] = [valueAt(entry, "side") ?? "", asList(valueAt(entry, "group"))];
      const [lost, won] = [
        labels.find((one) => !among(one, newLabels)),
        newLabels.find((one) => !among(one, groups)),
      ];
      return {
        renames: {
          ...(!among(newSide, prepare.sides()) && { [side]: newSide }),
          ...(lost && won && { [lost]: String(won) }),
          [entryName]: valueAt(entry, "name") ?? "",
        },
      };
    });
  const heal = () =>
    prepare.alter((data) => put(entryOf(prepare, data, name).entry, ["carried_over"], null));
  const more = {
    ...(given("carried_over") && { "Heal what Status does not show": heal }),
    [number === null ? "Remove" : "Remove them all"]: () => removeFighter(prepare, name, "all"),
  };
  return editFighter(name, true, save, more, { title: entryName, ...own });
}

/** @param {Prepare} prepare */
function addSide(prepare) {
  const name = input(field("name", "text", { required: true }), null);
  form("Another side", grid([name]), () => addFighter(prepare, name.read()), {}, "Add");
}

/** @param {Prepare} prepare @param {string} side */
function editSide(prepare, side) {
  const { document, sheet } = prepare.draft;
  const others = prepare.sides().filter((one) => one !== side);
  const stated = valueAt(document, "sides", side);
  const alliesOf = (/** @type {string} */ one) => asList(valueAt(document, "sides", one, "allies"));
  const allied = others.filter((one) => among(one, alliesOf(side)) || among(side, alliesOf(one)));
  const name = input(field("name", "text", { required: true }), side);
  const allies = input(field("allies", "choice", { many: true, choices: others }), allied);
  const fields = [...sheet.keys.filter((one) => one.key === "temper"), field("neutral", "flag")];
  const all = [
    ...fields.map((one) => input(one, valueAt(stated, one.key))),
    ...(others.length ? [allies] : []),
  ];

  function save() {
    if (among(name.read(), others))
      return (toast(`There is already a side named “${name.read()}”.`), false);
    return prepare.alter((data) => {
      putChanged(data, ["sides", side], all);
      // An alliance holds both ways, whichever side states it.
      for (const one of allies.changed() ? others : []) {
        const rest = alliesOf(one).filter((ally) => fold(ally) !== fold(side));
        put(data, ["sides", one, "allies"], rest.length ? rest : null);
      }
      for (const entry of data.fighters)
        for (const table of [entry, ...Object.values(valueAt(entry, "members") ?? {})])
          if (fold(valueAt(table, "side") ?? "") === fold(side)) put(table, ["side"], name.read());
      return { renames: { [side]: name.read() } };
    });
  }
  form(`The side ${side}`, grid([name, ...all]), save);
}
