// The card of whoever is pointed at: what shows of them, and the odds of each attack.

import { fate } from "../board/overlays.js";
import { button, html, svg } from "../dom.js";
import { chance, sentence, spoken } from "../words.js";
import { areaButtons } from "./prompt.js";
import { chances, risks, working } from "./working.js";

const FIGURE =
  "M20 1a6.5 6.5 0 0 1 0 13a6.5 6.5 0 0 1 0-13zM9 16h22q7 0 7 7v21h-6V26h-2v45h-8V48h-4v23h-8V26H8v18H2V23q0-7 7-7z";
const FATES = {
  clear: "exposed",
  hidden: "hidden but not protected",
  slowed: "behind thin cover",
  stopped: "protected",
};

/** The body, coloured where each of the rays lands. @param {Ray[]} rays */
function silhouette(rays) {
  const shares = Object.entries(FATES).flatMap(([kind, words]) => {
    const count = rays.filter((ray) => fate(ray) === kind).length;
    return count ? [`${count} of ${rays.length} ${words}`] : [];
  });
  const cells = rays.map((ray) =>
    svg("rect", {
      class: fate(ray),
      x: ray.column * 10,
      y: (3 - ray.row) * 18,
      width: 10.2,
      height: 18.2,
    }),
  );
  return svg(
    "svg",
    { class: "silhouette", viewBox: "0 0 40 72", role: "img" },
    svg("title", {}, shares.join(", ")),
    svg("clipPath", { id: "figure" }, svg("path", { d: FIGURE })),
    svg("g", { "clip-path": "url(#figure)" }, cells),
  );
}

/** A choice's words, less the name of a lone target, which the card shows. @param {Choice} choice @param {string} name */
function title({ words }, name) {
  const bare = spoken(words, (key, value) => key === undefined && value === name);
  return bare === spoken(words, (key) => key === undefined) ? bare : spoken(words);
}

/** @param {import("./play.js").Play} play @param {string} name @param {Target} target */
export function targetCard(play, name, target) {
  const { rules, verbs } = play.reference;
  const worth = (/** @type {Odds} */ { targets }) =>
    chance(targets[name].down) + chance(targets[name].hit) / 4;
  const attacks = [...target.attacks].sort(
    (a, b) =>
      Number(!!a.option.refusal) - Number(!!b.option.refusal) || worth(b.odds) - worth(a.odds),
  );
  const { next, question } = play.view.situation;
  const myTurn = next === play.selected && question?.kind === "turn";
  const barred = myTurn ? (attacks[0]?.option.refusal ?? null) : null;
  const refusal = target.refusal ?? barred;
  const rows = attacks.map(({ option, odds }, index) =>
    html(
      "div",
      { class: "attack", "data-key": option.action },
      html(
        "details",
        { name: "attack", open: index === 0 && !barred },
        html(
          "summary",
          { "data-key": `odds ${option.action}` },
          html("span", { class: "verb" }, title(option, name)),
          chances(odds.targets[name]),
          risks(odds, name),
          myTurn &&
            option.refusal &&
            option.refusal !== barred &&
            html("span", { class: "hint" }, sentence(option.refusal)),
        ),
        html("p", { class: "hint" }, verbs.find((verb) => verb.verb === option.verb)?.help),
        working(odds, name, rules),
        button("Adjust…", () => play.compose(option.verb, option.arguments), {
          class: "quiet",
          "data-key": `adjust ${option.action}`,
        }),
      ),
      button("Go", () => play.act(option.action), {
        class: index === 0 ? "primary go" : "go",
        disabled: option.refusal !== null,
        "aria-label": option.action,
      }),
    ),
  );
  return [
    html(
      "div",
      { class: "sighting" },
      target.rays.length > 0 && silhouette(target.rays),
      html(
        "div",
        {},
        html("h3", {}, play.selected, " → ", name),
        html(
          "p",
          {},
          html("b", {}, sentence(target.separation)),
          " · cover: ",
          html("b", {}, target.cover),
        ),
        html("p", { class: "hint" }, sentence(target.why)),
      ),
    ),
    refusal && html("p", { class: "refusal" }, sentence(refusal)),
    !myTurn &&
      rows.length > 0 &&
      html("p", { class: "hint" }, `${play.selected} cannot attack now.`),
    target.others.length + target.areas.length > 0 &&
      html(
        "div",
        { class: "chips" },
        target.others.map((other) => button(spoken(other.words), () => play.act(other.action))),
        areaButtons(play, target.areas),
      ),
    rows,
  ];
}
