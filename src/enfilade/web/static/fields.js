// Inputs for the fields that the server describes, whatever the ruleset.

import { html, live } from "./dom.js";
import { label } from "./words.js";

/** @typedef {{field: Field, element: HTMLElement, read: () => any, changed: () => boolean, write: (value: any) => void}} Input */

/** Keys whose values are text, even when they look like numbers. */
const WORDS = ["name", "side", "group", "player", "why", "say", "description"];
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;

/** @param {string} text */
const numberOrText = (text) => (NUMBER.test(text.trim()) ? Number(text) : text.trim());

/** A field that is not the server's. @param {string} key @param {Field["kind"]} kind @param {Partial<Field>} [more] @returns {Field} */
export const field = (key, kind, more) => ({
  ...{ key, kind, many: false, choices: [], least: null, most: null, default: null },
  ...{ required: false, positional: false, for_gm: false, ...more },
});

/**
 * A labelled input. It reads null when it is left empty.
 * @param {Field} field @param {any} value @param {string[]} [fighters] @returns {Input}
 */
export function input(field, value, fighters = []) {
  const choices = field.kind === "fighter" ? fighters : field.choices;
  const listed = field.kind === "fighter" || field.kind === "choice";
  const control =
    field.kind === "flag"
      ? flag()
      : !listed
        ? typed(field)
        : field.many
          ? several(field, choices, value ?? [])
          : one(field, choices);
  control.write(value ?? (field.kind === "flag" ? field.default : null));
  const first = JSON.stringify(control.read());
  const wide = field.wide ?? (field.many || ["why", "say"].includes(field.key));
  const element = html(
    listed && field.many ? "div" : "label",
    { class: `field ${field.kind} ${wide ? "wide" : ""}`, "data-key": field.key },
    html("span", {}, field.label ?? label(field.key)),
    control.element,
  );
  return { ...control, field, element, changed: () => JSON.stringify(control.read()) !== first };
}

/** Inputs for the fields that a form can hold. @param {Field[]} fields @param {Data} values @param {string[]} [fighters] */
export const inputs = (fields, values, fighters) =>
  fields
    .filter((one) => one.kind !== "table" && !(one.kind === "place" && one.many))
    .map((one) => input(one, values[one.key], fighters));

/** @param {Input[]} all */
export const grid = (all) =>
  html(
    "div",
    { class: "fields" },
    all.map((one) => one.element),
  );

function flag() {
  const element = html("input", { type: "checkbox" });
  return {
    element,
    read: () => live(element).checked,
    write: (/** @type {any} */ value) => (live(element).checked = Boolean(value)),
  };
}

/** @param {Field} field @param {(string | number)[]} choices */
function one(field, choices) {
  const all = field.required || field.default !== null ? choices : [null, ...choices];
  const element = html(
    "select",
    { "data-key": field.key },
    all.map((choice) => html("option", {}, choice ?? "—")),
  );
  return {
    element,
    read: () => all[live(element).selectedIndex] ?? null,
    write: (/** @type {any} */ value) =>
      (live(element).selectedIndex = Math.max(all.indexOf(value ?? field.default), 0)),
  };
}

/**
 * A box for each choice. One that is held twice, as a wound can be, keeps its count.
 * @param {Field} field @param {(string | number)[]} choices @param {any[]} held
 */
function several(field, choices, held) {
  const counts = choices.map((choice) => held.filter((one) => one === choice).length || 1);
  const boxes = choices.map(() => html("input", { type: "checkbox" }));
  const labelled = boxes.map((box, i) =>
    html("label", {}, box, choices[i], counts[i] > 1 && ` ×${counts[i]}`),
  );
  return {
    element: html(
      "div",
      { class: "checks", role: "group", "aria-label": label(field.key) },
      labelled,
    ),
    read() {
      const ticked = choices.flatMap((choice, i) =>
        Array(live(boxes[i]).checked ? counts[i] : 0).fill(choice),
      );
      return ticked.length ? ticked : null;
    },
    write: (/** @type {any} */ value) =>
      boxes.forEach((box, i) => (live(box).checked = (value ?? []).includes(choices[i]))),
  };
}

/** @param {Field} field */
function typed(field) {
  const { kind, many, choices } = field;
  // A plan's steps may hold commas of their own.
  const separator = field.key === "plan" ? ";" : ",";
  const hint =
    kind === "place"
      ? "x, y"
      : many
        ? `a${separator} b`
        : (field.default ?? (kind === "length" ? "metres" : ""));
  const list = choices.length
    ? html(
        "datalist",
        { id: `list-${encodeURIComponent(choices.join())}` },
        choices.map((value) => html("option", { value })),
      )
    : null;
  const numeric = kind === "number" &&
    !many && { type: "number", step: "any", min: field.least, max: field.most };
  const box = html("input", {
    ...numeric,
    placeholder: hint,
    required: field.required,
    list: list?.id,
    autocomplete: "off",
    "data-key": field.key,
  });
  const single =
    kind === "text" && WORDS.includes(field.key)
      ? (/** @type {string} */ text) => text.trim()
      : numberOrText;
  return {
    element: [box, list],
    read() {
      if (!live(box).value.trim()) return null;
      if (kind === "place")
        return live(box)
          .value.trim()
          .split(/\s*[,×x\s]\s*/)
          .map(numberOrText);
      return many
        ? live(box)
            .value.split(separator)
            .map(single)
            .filter((part) => part !== "")
        : single(live(box).value);
    },
    write: (/** @type {any} */ value) =>
      (live(box).value = Array.isArray(value) ? value.join(`${separator} `) : String(value ?? "")),
  };
}
