// The encounter as a whole: where it starts from, its story, its map, and its gear and rules.

import { hasPlaces } from "../board/board.js";
import { amend, button, dialog, html, live } from "../dom.js";
import { field, grid, input, inputs } from "../fields.js";
import { label, sentence } from "../words.js";
import { put, valueAt } from "./document.js";
import { ask, chips, hint } from "./form.js";
import { ownGear, showGear } from "./gear.js";
import { layPicture, regrid, setPlaced } from "./ground.js";
import { askWhoGoesOn } from "./next.js";
import { houseRules, showRules } from "./rules.js";
import { story } from "./story.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */

const MAP_FIELDS = [
  field("grid", "choice", { choices: ["none", "square", "hex"], default: "none" }),
  field("visibility", "choice", { choices: ["clear", "poor", "dense"], default: "clear" }),
  field("cell", "length", { default: 1.5 }),
  field("size", "place"),
  field("bodies", "flag", { default: false, label: "Bodies block shots" }),
];
const PICTURE_FIELDS = [field("image_size", "place"), field("image_at", "place")];

/** @param {string} title @param {...Child} content */
const part = (title, ...content) =>
  html("div", { class: "part", "data-key": title }, html("h2", {}, title), content);

/** @param {Prepare} prepare */
export function panel(prepare) {
  const { sheet, view, warnings } = prepare.draft;
  const ruleset = input(
    field("ruleset", "choice", { choices: prepare.shelf.rulesets, required: true }),
    view.situation.ruleset,
  );
  amend(ruleset.element, { onchange: () => prepare.take("ruleset", { name: ruleset.read() }) });
  return [
    part("Start from", starts(prepare)),
    part(
      "Encounter",
      grid([
        ...bound(prepare, [field("name", "text")]),
        ruleset,
        ...bound(prepare, sheet.options, "options"),
      ]),
    ),
    part(
      "Scenario",
      story(prepare),
      warnings.map((warning) => html("p", { class: "warning" }, sentence(warning))),
    ),
    part("Balance", prepare.fairness.element),
    part("Map", map(prepare)),
    part(
      "Gear and rules",
      ownGear(prepare, "weapons"),
      ownGear(prepare, "armour"),
      houseRules(prepare),
      chips(
        button("Weapons…", () => showGear(prepare, "weapons")),
        button("Armour…", () => showGear(prepare, "armour")),
        button("Rules…", () => showRules(prepare)),
      ),
    ),
  ];
}

/** Inputs that write themselves into the draft. @param {Prepare} prepare @param {Field[]} fields @param {string[]} path */
function bound(prepare, fields, ...path) {
  const table = valueAt(prepare.draft.document, ...path);
  const all = inputs(
    fields,
    Object.fromEntries(fields.map(({ key }) => [key, valueAt(table, key)])),
  );
  for (const one of all) {
    const { key } = one.field;
    const onchange = () => {
      const value = one.read();
      prepare.alter((data) => {
        const { scenery, plane } = prepare.board;
        if (path[0] === "map" && key === "grid")
          return (regrid(data, scenery, value), { fit: true });
        // A picture with no place of its own follows the map's size.
        if (path[0] === "map") layPicture(data, plane, key === "size" ? scenery.picture : null);
        put(data, [...path, key], value);
      });
    };
    amend(one.element, { onchange });
  }
  return all;
}

/** @param {Prepare} prepare */
function starts(prepare) {
  const onchange = () => {
    const files = [...(live(chooser).files ?? [])];
    live(chooser).value = ""; // Or the same file could not be chosen twice.
    prepare.takeFiles(files);
  };
  const chooser = html("input", { type: "file", multiple: true, hidden: true, onchange });
  async function present() {
    await prepare.settled();
    const words =
      "The draft is replaced by the fight in play, as it began. Undo brings the draft back.";
    if (
      prepare.draft.in_play ||
      (await ask("Put the draft aside?", words, ["Cancel", "Replace it"])) === "Replace it"
    )
      prepare.forget();
  }
  return [
    chips(
      button("An example…", () => showExamples(prepare)),
      button("A file…", () => live(chooser).click()),
      button("Nothing", () => prepare.take("blank")),
      button("The present fight", present),
      button("Its survivors…", () => askWhoGoesOn(prepare)),
      chooser,
    ),
    hint(
      "Or drop a file on the page: a Universal VTT map, a Foundry scene, a picture, a spreadsheet or an encounter.",
    ),
  ];
}

/** @param {Prepare} prepare */
function map(prepare) {
  const { sheet, view, document } = prepare.draft;
  const [placed, { picture }] = [hasPlaces(view), prepare.board.scenery];
  const named = valueAt(document, "map", "image");
  const switched = () => prepare.alter((data) => (setPlaced(data, !placed), { fit: true }));
  return [
    named &&
      !picture &&
      html("p", { class: "warning" }, `The picture “${named}” is missing. Drop it on the page.`),
    placed && grid(bound(prepare, [...MAP_FIELDS, ...(picture ? PICTURE_FIELDS : [])], "map")),
    chips(
      placed &&
        picture &&
        button("Line the picture up with the grid", () => prepare.tools.take("line up")),
      !sheet.needs_places && button(placed ? "Play by bands, with no map" : "Use a map", switched),
    ),
  ];
}

/** @param {Prepare} prepare */
export function showExamples(prepare) {
  const cards = prepare.shelf.examples.map(({ name, ruleset, description }) =>
    button(
      [html("strong", {}, label(name)), html("small", {}, ruleset), html("span", {}, description)],
      () => {
        box.close();
        prepare.take("example", { name });
      },
    ),
  );
  const box = dialog("Start from an example", html("div", { class: "examples" }, cards));
}
