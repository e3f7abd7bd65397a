// The dialogs of preparing: a form that closes when the draft takes it, and a question.

import { button, dialog, html } from "../dom.js";
import { put } from "./document.js";

/** @typedef {import("../fields.js").Input} Input */

/**
 * @param {string} title @param {Child} content
 * @param {() => Promise<boolean> | boolean} save says whether it was taken
 * @param {Record<string, (() => unknown) | false>} [more] further buttons, which act as `save` does
 */
export function form(title, content, save, more = {}, words = "Save") {
  let busy = false;
  const once = async (/** @type {() => unknown} */ act) => {
    if (busy) return;
    busy = true;
    try {
      if ((await act()) !== false) box.close();
    } finally {
      busy = false;
    }
  };
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), once(save));
  const others = Object.entries(more).map(([label, act]) => act && button(label, () => once(act)));
  const footer = html("footer", {}, others, html("button", { class: "primary" }, words));
  const box = dialog(title, html("form", { onsubmit }, content, footer));
  /** @type {HTMLElement | null} */ (
    box.querySelector("form :is(input, select, .primary)")
  )?.focus();
  return box;
}

/**
 * The answer that is pressed, or null if the dialog is closed. The last is the default.
 * @template {string} A @param {string} title @param {string} text @param {A[]} answers
 * @returns {Promise<A | null>}
 */
export function ask(title, text, answers) {
  return new Promise((answer) => {
    const usual = answers[answers.length - 1];
    const more = Object.fromEntries(answers.slice(0, -1).map((one) => [one, () => answer(one)]));
    const box = form(title, hint(text), () => (answer(usual), true), more, usual);
    box.addEventListener("close", () => answer(null));
  });
}

/** Write what was changed into a table. @param {Data} table @param {string[]} path @param {Input[]} all */
export function putChanged(table, path, all) {
  for (const one of all) if (one.changed()) put(table, [...path, one.field.key], one.read());
}

/** @param {...Child} words */
export const hint = (...words) => html("p", { class: "hint" }, words);

/** @param {...Child} buttons */
export const chips = (...buttons) => html("div", { class: "chips" }, buttons);

/** A list of things to open. @param {[key: string, title: Child, detail: Child, open: () => unknown][]} all */
export const rows = (all) =>
  all.length > 0 &&
  html(
    "div",
    { class: "rows" },
    all.map(([key, title, detail, open]) =>
      button([html("strong", {}, title), " ", html("span", {}, detail)], open, { "data-key": key }),
    ),
  );
