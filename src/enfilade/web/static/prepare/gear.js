// Making and changing weapons and armour.

import { button, dialog, select, toast } from "../dom.js";
import { field, grid, input, inputs } from "../fields.js";
import { get, reported } from "../server.js";
import { label } from "../words.js";
import { among, put, rekey, valueAt } from "./document.js";
import { chips, form, hint, putChanged, rows } from "./form.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */
/** @typedef {"weapons" | "armour"} Section */

/** @param {Prepare} prepare @returns {Promise<Catalogue | null>} */
export const catalogue = (prepare) =>
  prepare.settled().then(() => reported(get("draft/catalogue")));

/** The encounter's own items, for the panel. @param {Prepare} prepare @param {Section} section */
export function ownGear(prepare, section) {
  const own = Object.entries(prepare.draft.document[section] ?? {});
  const open = async (/** @type {string} */ name) => {
    const gear = (await catalogue(prepare))?.[section];
    if (gear) editItem(prepare, section, gear, among(name, Object.keys(gear.items)) ?? name, false);
  };
  return rows(own.map(([name, table]) => [name, name, figures(table), () => open(name)]));
}

/** A table's values in a line. @param {any} value @returns {string} */
export function figures(value) {
  if (Array.isArray(value)) return value.map(figures).join("/");
  if (typeof value !== "object") return String(value);
  const given = Object.entries(value).filter(([, one]) => one !== null && one !== false);
  const words = (/** @type {string} */ key) => label(key).toLowerCase();
  return given
    .map(([key, one]) => (one === true ? words(key) : `${words(key)} ${figures(one)}`))
    .join(", ");
}

/** @param {Prepare} prepare @param {Section} section */
export async function showGear(prepare, section) {
  const gear = (await catalogue(prepare))?.[section];
  if (!gear) return;
  const names = Object.keys(gear.items);
  const open = (/** @type {string} */ name, /** @type {boolean} */ fresh) => {
    box.close();
    editItem(prepare, section, gear, name, fresh);
  };
  let model = names[0] ?? "";
  const box = dialog(
    label(section),
    chips(
      button(model ? "Make one like" : "Make one", () => open(model, true), { class: "primary" }),
      model &&
        select(
          "Like",
          names.map((name) => [name, name]),
          model,
          (name) => (model = name),
        ),
    ),
    model && hint("Or change one, for this encounter only:"),
    rows(names.map((name) => [name, name, figures(gear.items[name]), () => open(name, false)])),
  );
}

/**
 * Only what differs is written, over the item that it is `like` or the ruleset's own.
 * @param {Prepare} prepare @param {Section} section @param {Gear} gear
 * @param {string} name @param {boolean} fresh whether a new item is made, like this one
 */
function editItem(prepare, section, gear, name, fresh) {
  const stock = !fresh && gear.stock.includes(name);
  const own = fresh ? undefined : valueAt(prepare.draft.document, section, name);
  const title = input(field("name", "text", { required: true }), fresh ? null : name);
  const all = inputs(gear.fields, gear.items[name] ?? {});

  function save() {
    const key = stock ? name : title.read();
    const clash = among(key, Object.keys(gear.items));
    if (clash !== undefined && (fresh || clash !== name))
      return (toast(`There is already one named “${clash}”.`), false);
    return prepare.alter((data) => {
      if (!fresh) rekey(data, section, name, key);
      const given = valueAt(data, section, key) ?? (fresh && name ? { like: name } : {});
      const table = typeof given === "object" ? given : { value: given };
      putChanged(table, [], all);
      put(data, [section, key], stock && !Object.keys(table).length ? null : table);
      return { renames: { [name]: key } };
    });
  }

  // Whoever had it gets the one that it was like.
  const like = valueAt(own, "like");
  const remove = () =>
    prepare.alter((data) => {
      put(data, [section, name], null);
      return { renames: like ? { [name]: like } : {} };
    });
  form(fresh ? `New: like ${name || "nothing"}` : name, grid(stock ? all : [title, ...all]), save, {
    [stock ? "As the rules have it" : "Remove"]: own !== undefined && remove,
  });
}
