// Showing the working: modifiers, chances and the rules behind them.

import { html } from "../dom.js";
import { badge } from "../sides.js";
import { explained } from "../tips.js";
import { chance, percent, sentence, signed } from "../words.js";

/** @typedef {Reference["rules"]} Rules */

/** @param {Rules} rules @param {string} id */
export const ruleText = (rules, id) =>
  rules[id] ? `${id} (${rules[id].origin}): ${rules[id].summary}` : id;

/** @param {Modifier[]} modifiers @param {Rules} rules */
export function modifierLines(modifiers, rules) {
  const units = [...new Set(modifiers.map((one) => one.unit))];
  return units.map((unit) => {
    const lines = modifiers.filter((one) => one.unit === unit);
    const sum = lines.reduce((total, one) => total + one.value, 0);
    return html(
      "ul",
      { class: "lines" },
      lines.map(({ rule, value, label: words }) =>
        html(
          "li",
          explained(ruleText(rules, rule)),
          html("span", {}, sentence(words)),
          html("b", { class: value < 0 ? "bad" : "" }, signed(value)),
        ),
      ),
      (lines.length > 1 || unit) &&
        html(
          "li",
          { class: "sum" },
          html("span", {}, unit ? `Total, ${unit}` : "Total"),
          html("b", {}, signed(sum)),
        ),
    );
  });
}

/** @param {string} exact */
const figure = (exact) => html("b", { title: `Exactly ${exact}` }, percent(exact));

/** The bar and the two figures of an attack. @param {TargetOdds | undefined} odds */
export const chances = (odds) =>
  odds &&
  html(
    "span",
    { class: "chances" },
    html("span", { class: "hit" }, figure(odds.hit), " hit"),
    html("span", { class: "downed" }, figure(odds.down), " down"),
    html("span", {
      class: "meter",
      style: { "--share": chance(odds.hit), "--inner": chance(odds.down) },
    }),
  );

/** Who else may be struck. @param {Odds} odds @param {string | undefined} target */
export function risks(odds, target) {
  const others = Object.entries(odds.targets).filter(
    ([name, one]) => name !== target && one.hit !== "0",
  );
  return (
    others.length > 0 &&
    html(
      "span",
      { class: "risk" },
      "May also hit ",
      others.map(([name, one]) => `${name} ${percent(one.hit)}`).join(", "),
    )
  );
}

/** Everyone whom an area may catch. @param {Odds} odds @param {View} view */
export function atRisk(odds, { situation }) {
  const caught = Object.entries(odds.targets).filter(([, one]) => one.hit !== "0");
  return [
    html("h4", {}, caught.length ? "At risk" : "No one in sight is at risk"),
    caught.map(([name, one]) =>
      html(
        "div",
        { class: "caught", "data-key": name },
        html("b", {}, badge(situation.fighters[name]?.side), " ", name),
        chances(one),
      ),
    ),
  ];
}

/** @param {Odds} odds @param {string | undefined} target @param {Rules} rules */
export function working(odds, target, rules) {
  const aimed = target === undefined ? undefined : odds.targets[target];
  const ends = aimed
    ? [["hit", aimed.hit], ["down", aimed.down], ...Object.entries(aimed.wounds)]
    : [];
  const bonuses = odds.unclaimed.map((claim) =>
    html(
      "li",
      explained(ruleText(rules, claim.rule)),
      html("span", {}, sentence(claim.label)),
      html("b", { class: chance(claim.gain) > 0 ? "good" : "" }, `${percent(claim.hit)} hit`),
    ),
  );
  return [
    modifierLines(odds.modifiers, rules),
    bonuses.length > 0 && [
      html("h4", {}, "Not yet claimed"),
      html("ul", { class: "lines" }, bonuses),
    ],
    html(
      "details",
      { class: "fine" },
      html("summary", {}, "Wounds and assumptions"),
      html(
        "ul",
        { class: "lines" },
        ends.map(([words, exact]) =>
          html(
            "li",
            explained(`Exactly ${exact}`),
            html("span", {}, sentence(words)),
            html("b", {}, percent(exact)),
          ),
        ),
      ),
      odds.assumptions.map((text) => html("p", {}, text)),
    ),
  ];
}
