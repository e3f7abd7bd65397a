// The GM's form for one fighter, in a fight or before it.

import { button, dialog, html } from "./dom.js";
import { grid, inputs } from "./fields.js";
import { get, reported } from "./server.js";

/** @typedef {[path: string[], value: any][]} Changes */

/**
 * @param {string} name @param {boolean} draft
 * @param {(changes: Changes) => Promise<boolean>} save says whether the changes were taken
 * @param {Record<string, () => unknown>} [more] further buttons, which close the form
 */
export async function editFighter(name, draft, save, more = {}) {
  /** @type {{sheet: Sheet, values: Data} | null} */
  const stated = await reported(get("fighter", { fighter: name, draft }));
  if (!stated) return;
  const { sheet, values } = stated;
  const groups = [
    {
      title: "",
      path: [],
      all: inputs(
        sheet.keys.filter((field) => draft || field.key !== "name"),
        values,
      ),
    },
    { title: "Stats", path: ["stats"], all: inputs(sheet.stats, values.stats) },
    { title: "Status", path: ["status"], all: inputs(sheet.status, values.status) },
  ];

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    /** @type {Changes} */
    const changes = groups.flatMap(({ path, all }) =>
      all
        .filter((one) => one.changed())
        .map((one) => /** @type {Changes[0]} */ ([[...path, one.field.key], one.read()])),
    );
    if (await save(changes)) box.close();
  }

  const others = Object.entries(more).map(([words, act]) =>
    button(words, () => (box.close(), act())),
  );
  const box = dialog(
    name,
    html(
      "form",
      { onsubmit },
      groups.map(({ title, all }) => all.length > 0 && [title && html("h3", {}, title), grid(all)]),
      html("footer", {}, others, html("button", { class: "primary" }, "Save")),
    ),
  );
}
