// The coming turns, the present one first.

import { button, html } from "../dom.js";
import { badge } from "../sides.js";

const MOST_TURNS = 30;

/** @param {Situation} situation @param {(name: string) => unknown} choose */
export function order({ timeline, fighters, round, next }, choose) {
  const turns = timeline.slice(0, MOST_TURNS).map(([name, words], index) =>
    html(
      "li",
      { class: index === 0 && next === name ? "now" : "" },
      button(
        [
          badge(fighters[name].side, name),
          html("span", {}, name, words && html("small", {}, words)),
        ],
        () => choose(name),
        {
          "data-key": `turn ${index}`,
        },
      ),
    ),
  );
  return [
    round > 0 && html("p", { class: "round" }, html("small", {}, "Round"), round),
    html("ol", { class: "order", "aria-label": "Turn order" }, turns),
  ];
}
