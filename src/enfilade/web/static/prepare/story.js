// What the fight is about: its places, objectives and triggers.

import { button, toast } from "../dom.js";
import { field, grid, input, inputs } from "../fields.js";
import { conditionsInput, settingsInput } from "./conditions.js";
import { among, asList, put, rekey, valueAt } from "./document.js";
import { chips, form, hint, putChanged, rows } from "./form.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */

/** @param {Data} table */
const when = (table) => asList(valueAt(table, "when")).join(" and ");

/** @param {Prepare} prepare */
export function story(prepare) {
  const { objectives = [], triggers = [], places = {} } = prepare.draft.document;
  const anyone = Object.keys(prepare.draft.entries).length > 0;
  const ending = (/** @type {Data} */ one) =>
    valueAt(one, "side") ? `${valueAt(one, "side")} wins` : "A draw";
  return [
    !objectives.length && hint("With no objective, the last side standing wins."),
    rows([
      ...objectives.map((/** @type {Data} */ one, /** @type {number} */ index) => [
        `objective ${index}`,
        ending(one),
        [valueAt(one, "name") ?? when(one), valueAt(one, "secret") && " (secret)"],
        () => editObjective(prepare, index),
      ]),
      ...triggers.map((/** @type {Data} */ one, /** @type {number} */ index) => [
        `trigger ${index}`,
        `When ${when(one)}`,
        valueAt(one, "say") ?? asList(valueAt(one, "set")).join(", "),
        () => editTrigger(prepare, index),
      ]),
      ...Object.entries(places).map(([name, one]) => [
        `place ${name}`,
        name,
        valueAt(one, "exit") ? "an exit" : "a place",
        () => editPlace(prepare, name),
      ]),
    ]),
    chips(
      button("An objective…", () => editObjective(prepare, objectives.length), {
        disabled: !anyone,
      }),
      button("A trigger…", () => editTrigger(prepare, triggers.length), { disabled: !anyone }),
    ),
  ];
}

/**
 * @param {Prepare} prepare @param {"objectives" | "triggers"} list @param {number} index
 * @param {string} title @param {(table: Data) => import("../fields.js").Input[]} inputsOf
 */
async function editEntry(prepare, list, index, title, inputsOf) {
  await prepare.settled();
  const table = prepare.draft.document[list]?.[index];
  const all = [
    conditionsInput(prepare, "when", "When", valueAt(table, "when")),
    ...inputsOf(table),
  ];
  const change = (/** @type {(entries: Data[]) => unknown} */ work) => () =>
    prepare.alter((data) => {
      const entries = data[list] ?? [];
      work(entries);
      put(data, [list], entries.length ? entries : null);
    });
  const save = change((entries) => putChanged((entries[index] ??= {}), [], all));
  form(title, grid(all), save, {
    Remove: Boolean(table) && change((entries) => entries.splice(index, 1)),
    "Look at it earlier":
      Boolean(table && index) &&
      change((entries) => {
        putChanged(entries[index], [], all);
        entries.splice(index - 1, 0, ...entries.splice(index, 1));
      }),
  });
}

/** @param {Prepare} prepare @param {number} index */
const editObjective = (prepare, index) =>
  editEntry(prepare, "objectives", index, "Objective", (table) => {
    const sides = prepare.sides();
    const winner = field("side", "choice", { choices: sides, label: "Winner (none: a draw)" });
    const side = input(winner, table ? among(valueAt(table, "side") ?? "", sides) : sides[0]);
    const values = { name: valueAt(table, "name"), secret: valueAt(table, "secret") };
    const others = inputs([field("name", "text"), field("secret", "flag")], values);
    return [{ ...side, changed: () => !table || side.changed() }, ...others];
  });

/** @param {Prepare} prepare @param {number} index */
const editTrigger = (prepare, index) =>
  editEntry(prepare, "triggers", index, "Trigger", (table) => [
    input(field("say", "text", { label: "Say to everyone" }), valueAt(table, "say")),
    settingsInput(prepare, valueAt(table, "set")),
  ]);

/** @param {Prepare} prepare @param {string} spelt */
export function editPlace(prepare, spelt) {
  const { places } = prepare.draft.document;
  const name = among(spelt, Object.keys(places)) ?? spelt;
  const title = input(field("name", "text", { required: true }), name);
  const round = valueAt(places[name], "centre")
    ? [field("centre", "place"), field("radius", "length")]
    : [];
  const all = [...round, field("exit", "flag")].map((one) =>
    input(one, valueAt(places[name], one.key)),
  );
  function save() {
    const clash = among(title.read(), Object.keys(places));
    if (clash !== undefined && clash !== name)
      return (toast(`There is already a place named “${clash}”.`), false);
    return prepare.alter((data) => {
      putChanged(data, ["places", name], all);
      rekey(data, "places", name, title.read());
      return { renames: { [name]: title.read() } };
    });
  }
  const remove = () => prepare.alter((data) => put(data, ["places", name], null));
  form(name, grid([title, ...all]), save, { Remove: remove });
}
