// The strip over the map: the clock, the coming turns, and what the fight is about.

import { button, html } from "../dom.js";
import { badge } from "../sides.js";
import { explained } from "../tips.js";
import { sentence } from "../words.js";

const MOST_TURNS = 30;

/** @param {Situation} situation @param {(name: string) => unknown} choose */
export function order({ timeline, fighters, round, next, last_round, objectives }, choose) {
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
    round > 0 &&
      html(
        "p",
        { class: "round" },
        html("small", {}, "Round"),
        round,
        last_round !== null && ` of ${last_round}`,
      ),
    html("ol", { class: "order", "aria-label": "Turn order" }, turns),
    objectives.length > 0 &&
      html("ul", { class: "objectives", "aria-label": "Objectives" }, objectives.map(objective)),
  ];
}

/** @param {Situation["objectives"][number]} objective */
const objective = ({ name, side, when, secret, progress }) =>
  html(
    "li",
    explained(`When: ${when.join(", and ")}`),
    side !== null && badge(side),
    html("b", {}, side === null ? "A draw:" : `${sentence(side)} wins:`),
    name,
    progress && html("small", {}, progress),
    secret && html("small", {}, "secret"),
  );
