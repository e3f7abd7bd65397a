// The GM's form for one fighter, in a fight or before it.

import { amend, button, dialog, html } from "./dom.js";
import { grid, inputs } from "./fields.js";
import { get, reported } from "./server.js";

/** @typedef {import("./fields.js").Input} Input */
/** @typedef {[path: string[], value: any][]} Changes */

/**
 * @param {string} name @param {boolean} draft
 * @param {(changes: Changes) => Promise<boolean>} save says whether the changes were taken
 * @param {Record<string, () => unknown>} [more] further buttons, which close the form
 * @param {{title: string, first: Input[], story: Input[]}} [own] inputs in place of the usual ones
 */
export async function editFighter(
  name,
  draft,
  save,
  more = {},
  own = { title: name, first: [], story: [] },
) {
  /** @type {{sheet: Sheet, values: Data, rounds: Data} | null} */
  const stated = await reported(get("fighter", { fighter: name, draft }));
  if (!stated) return;
  const { sheet, values, rounds } = stated;
  const replaced = [...own.first, ...own.story].map((one) => one.field.key);
  const usual = sheet.keys.filter(({ key }) => key !== "name" && !replaced.includes(key));
  const groups = [
    { title: "", path: [], all: [...own.first, ...inputs(usual, values)] },
    { title: "In the scenario", path: [], all: own.story },
    { title: "Stats", path: ["stats"], all: inputs(sheet.stats, values.stats) },
    { title: "Status", path: ["status"], all: inputs(sheet.status, values.status) },
  ];

  const [weapon, loaded, spare] = ["weapon", "loaded", "spare"].map(
    (key) => /** @type {Input} */ (groups[0].all.find((one) => one.field.key === key)),
  );

  /** A carried weapon shows its own rounds. Any other comes full, unless the GM has said. */
  function showRounds() {
    const own = Object.hasOwn(rounds, weapon.read()) ? rounds[weapon.read()] : null;
    if (own) spare.write(own[1]);
    if (own || !loadedByHand) loaded.write(own?.[0]);
  }

  let loadedByHand = false;
  amend(loaded.element, { oninput: () => (loadedByHand = true) });
  amend(weapon.element, { onchange: showRounds });

  /** With another weapon, the rounds are whatever the form shows. @param {Input} one */
  const isToSave = (one) =>
    weapon.changed() && (one === loaded || one === spare) ? one.read() !== null : one.changed();

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    /** @type {Changes} */
    const changes = groups.flatMap(({ path, all }) =>
      all
        .filter(isToSave)
        .map((one) => /** @type {Changes[0]} */ ([[...path, one.field.key], one.read()])),
    );
    if (!changes.length || (await save(changes))) box.close();
  }

  const others = Object.entries(more).map(([words, act]) =>
    button(words, () => (box.close(), act())),
  );
  const box = dialog(
    own.title,
    html(
      "form",
      { onsubmit },
      groups.map(({ title, all }) => all.length > 0 && [title && html("h3", {}, title), grid(all)]),
      html("footer", {}, others, html("button", { class: "primary" }, "Save")),
    ),
  );
}
