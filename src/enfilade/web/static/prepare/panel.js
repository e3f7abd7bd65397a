// The encounter as a whole: where it starts from, its rules and map, and whether it is fair.

import { hasPlaces } from "../board/board.js";
import { amend, button, dialog, html, live } from "../dom.js";
import { field, grid, input, inputs } from "../fields.js";
import { badge, lookOf } from "../sides.js";
import { label, percent, sentence } from "../words.js";
import { put, regrid, setPlaced, valueAt } from "./document.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */

const MAP_FIELDS = [
  field("grid", "choice", { choices: ["none", "square", "hex"], default: "none" }),
  field("visibility", "choice", { choices: ["clear", "poor", "dense"], default: "clear" }),
  field("cell", "length", { default: 1.5 }),
  field("size", "place"),
];
const PICTURE_FIELDS = [field("image_size", "place"), field("image_at", "place")];

/** @param {Prepare} prepare */
export function panel(prepare) {
  const { document: data, sheet, view } = prepare.draft;
  const placed = hasPlaces(view);

  /** @param {Field[]} fields @param {string[]} path */
  function bound(fields, ...path) {
    const table = path.length ? data[path[0]] : data;
    const all = inputs(
      fields,
      Object.fromEntries(fields.map(({ key }) => [key, valueAt(table, key)])),
    );
    for (const one of all) {
      const onchange = () => {
        const value = one.read();
        if (one.field.key === "grid")
          prepare.alter((changed) => regrid(changed, prepare.board.scenery, value));
        else prepare.alter((changed) => put(changed, [...path, one.field.key], value));
      };
      amend(one.element, { onchange });
    }
    return all;
  }

  const ruleset = input(
    field("ruleset", "choice", { choices: prepare.shelf.rulesets, required: true }),
    view.situation.ruleset,
  );
  amend(ruleset.element, { onchange: () => prepare.take("ruleset", ruleset.read()) });
  const chooser = html("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => prepare.takeFiles([...(live(chooser).files ?? [])]),
  });
  return [
    html("h2", {}, "Start from"),
    html(
      "div",
      { class: "chips" },
      button("An example…", () => showExamples(prepare)),
      button("A file…", () => live(chooser).click()),
      button("Nothing", () =>
        prepare.replace({
          name: "New encounter",
          ruleset: view.situation.ruleset,
          map: { grid: "square", size: [24, 16] },
        }),
      ),
      button("The present fight", () => prepare.forget()),
      chooser,
    ),
    html(
      "p",
      { class: "hint" },
      "Or drop a file on the page: a Universal VTT map, a Foundry scene, a picture or an encounter.",
    ),
    html("h2", {}, "Encounter"),
    grid([...bound([field("name", "text")]), ruleset, ...bound(sheet.options, "options")]),
    html("h2", {}, "Map"),
    !sheet.needs_places &&
      html(
        "div",
        { class: "chips" },
        button(placed ? "Play by bands, with no map" : "Use a map", () =>
          prepare.alter((changed) => setPlaced(changed, !placed)),
        ),
      ),
    placed &&
      grid(bound([...MAP_FIELDS, ...(prepare.board.scenery.picture ? PICTURE_FIELDS : [])], "map")),
    html("h2", {}, "Balance"),
    html(
      "div",
      { class: "chips" },
      button("Is this fair?", () => prepare.weigh()),
    ),
    prepare.verdict,
  ];
}

/** @param {Prepare} prepare */
export function showExamples(prepare) {
  const cards = prepare.shelf.examples.map(({ name, ruleset, description }) =>
    button(
      [html("strong", {}, label(name)), html("small", {}, ruleset), html("span", {}, description)],
      () => {
        box.close();
        prepare.take("example", name);
      },
    ),
  );
  const box = dialog("Start from an example", html("div", { class: "examples" }, cards));
}

/** @param {Summary} summary */
export function showSummary({ format, taken, approximated, left_out }) {
  const parts = Object.entries({ Taken: taken, Approximated: approximated, "Left out": left_out });
  dialog(
    format,
    parts.map(
      ([title, lines]) =>
        lines.length > 0 && [
          html("h3", {}, title),
          html(
            "ul",
            {},
            lines.map((line) => html("li", {}, line)),
          ),
        ],
    ),
  );
}

/** @param {Balance} balance */
export function verdict({ simulation: { fights, chances, draws }, verdicts: [lead, ...rest] }) {
  const sides = Object.entries(chances);
  const bars = sides.map(([side, { value }]) =>
    html("i", { style: { width: `${value * 100}%`, background: lookOf(side).colour } }),
  );
  const lines = sides.map(([side, { value, low, high }]) =>
    html(
      "li",
      {},
      html(
        "span",
        {},
        badge(side),
        ` ${side} wins `,
        html("small", { class: "hint" }, `${percent(low)} to ${percent(high)}`),
      ),
      html("b", {}, percent(value)),
    ),
  );
  return [
    html("h3", {}, sentence(lead)),
    html("div", { class: "split" }, bars),
    html(
      "ul",
      { class: "lines" },
      lines,
      draws > 0 &&
        html("li", {}, html("span", {}, "Draws"), html("b", {}, percent(draws / fights))),
    ),
    rest.map((text) => html("p", {}, sentence(text))),
    html(
      "p",
      { class: "hint" },
      `Sampled from ${fights.toLocaleString("en")} fights by plans and the default policy, with 95% intervals.`,
    ),
  ];
}
