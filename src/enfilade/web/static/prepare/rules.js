// Overriding a rule's numbers.

import { dialog, fill, html, keep } from "../dom.js";
import { field, grid, input } from "../fields.js";
import { among, fold, put, valueAt } from "./document.js";
import { form, hint, rows } from "./form.js";
import { catalogue, figures } from "./gear.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */

/** The rules that the encounter overrides, for the panel. @param {Prepare} prepare */
export function houseRules(prepare) {
  const own = Object.entries(prepare.draft.document.rules ?? {});
  const open = async (/** @type {string} */ key) => {
    const rules = (await catalogue(prepare))?.rules;
    if (rules) editRule(prepare, rules, among(key, Object.keys(rules)) ?? key);
  };
  return rows(own.map(([key, table]) => [key, key, figures(table), () => open(key)]));
}

/** @param {Prepare} prepare */
export async function showRules(prepare) {
  const rules = (await catalogue(prepare))?.rules;
  if (!rules) return;
  const list = keep(html("div"));
  const open = (/** @type {string} */ key) => (box.close(), editRule(prepare, rules, key));
  const show = (/** @type {string} */ words) => {
    const found = Object.entries(rules).filter(([key, { summary }]) =>
      fold(`${key} ${summary}`).includes(fold(words)),
    );
    const all = rows(found.map(([key, { summary }]) => [key, key, summary, () => open(key)]));
    fill(list, all || hint("No rule with numbers has these words."));
  };
  const search = html("input", {
    type: "search",
    "aria-label": "Find a rule",
    placeholder: "Find a rule",
    oninput: () => show(search.value),
  });
  const box = dialog("Rules with numbers", search, list);
  show("");
  search.focus();
}

/** Each value of nested tables, with its path. @param {Data} table @returns {[string[], any][]} */
const leaves = (table) =>
  Object.entries(table).flatMap(([key, value]) =>
    typeof value === "object" && !Array.isArray(value)
      ? leaves(value).map(([path, leaf]) => /** @type {[string[], any]} */ ([[key, ...path], leaf]))
      : [[[key], value]],
  );

/** An input for each of a rule's numbers. @param {Data} numbers @param {Data} [own] its overrides */
export function numberInputs(numbers, own) {
  return leaves(numbers).map(([path, usual]) => {
    // A list of lists or of tables is rare, and has no better form than its JSON.
    const deep = Array.isArray(usual) && usual.some((item) => typeof item === "object");
    const shown = (/** @type {any} */ value) => (deep ? JSON.stringify(value) : value);
    const kind = typeof usual === "boolean" ? "flag" : "text";
    const many = Array.isArray(usual) && !deep;
    const described = field(path.join(" › "), kind, { many, default: many ? null : shown(usual) });
    const one = input(described, shown(valueAt(own, ...path) ?? usual));
    const value = () => (deep ? parsed(one.read()) : (one.read() ?? (many ? [] : null)));
    return { path, usual, one, value };
  });
}

/** @param {Prepare} prepare @param {Catalogue["rules"]} rules @param {string} key */
function editRule(prepare, rules, key) {
  const { summary, numbers } = rules[key];
  const own = valueAt(prepare.draft.document, "rules", key);
  const all = numberInputs(numbers, own);
  const save = () =>
    prepare.alter((data) => {
      for (const { path, usual, one, value } of all) {
        const same = JSON.stringify(value()) === JSON.stringify(usual);
        if (one.changed()) put(data, ["rules", key, ...path], same ? null : value());
      }
    });
  const reset = () => prepare.alter((data) => put(data, ["rules", key], null));
  form(key, [hint(summary), grid(all.map(({ one }) => one))], save, {
    "As the rules have it": own !== undefined && reset,
  });
}

/** What is not JSON goes as text, and the server says what it wanted. @param {any} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
