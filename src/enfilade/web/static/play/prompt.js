// What is being asked, and of whom: a turn, a reaction, a ruling or a roll.

import { button, dialog, html, live } from "../dom.js";
import { badge } from "../sides.js";
import { label, quoted, sentence, spoken } from "../words.js";
import { addFighter } from "./casting.js";

/** @typedef {import("./play.js").Play} Play */

/** What the viewer is being asked, if anything. @param {Situation} situation */
export function asking({ next, question }) {
  /** @type {Record<string, string>} */
  const titles = {
    turn: `${next}’s turn`,
    reaction: `${next} may react`,
    ruling: "A ruling for the GM",
    roll: `${next} rolls ${question?.dice}`,
  };
  return next !== null && question ? titles[question.kind] : "";
}

/** @param {Play} play */
export function headline(play) {
  const { situation, controls, idle } = play.view;
  const { next, question, over, winner, verdict, fighters } = situation;
  const [, result, cause] = (verdict ?? "").match(/^(.*?)(?: \((.*)\))?$/s) ?? [];
  if (over)
    return banner(
      "over",
      winner !== null && badge(winner),
      winner === null ? `The fight is over: ${result}` : sentence(result),
      cause ?? "",
      [controls && controls.sides.length > 0 && button("Next fight", () => play.prepare(true))],
    );
  if (next === null || !question) return banner("waiting", null, "Waiting for the others", "");
  const icon =
    question.kind !== "ruling" && Object.hasOwn(fighters, next) && badge(fighters[next].side, next);
  const chooses = question.kind !== "roll";
  return banner("asking", icon, asking(situation), question.prompt, [
    idle !== null && button(spoken(idle), () => play.act(`${quoted(next)}: ${idle}`)),
    chooses &&
      question.kind !== "ruling" &&
      button("Advise", () => play.advise(), { title: "Ask the solver for the best action" }),
    chooses &&
      controls &&
      button("Auto", () => play.change("auto"), {
        title: "Let the plan or the default policy choose",
      }),
  ]);
}

/** @param {string} kind @param {Child} icon @param {string} title @param {string} words @param {Child} [buttons] */
const banner = (kind, icon, title, words, buttons) =>
  html(
    "div",
    { class: `banner ${kind}` },
    icon,
    html("h2", {}, title),
    buttons,
    words && html("p", {}, sentence(words)),
  );

/** The answers to a reaction or a ruling; the first is the default. @param {Play} play @param {Choice[]} choices */
export const answers = (play, choices) =>
  html(
    "div",
    { class: "answers" },
    choices.map((choice, i) =>
      button(spoken(choice.words), () => play.act(choice.action), { class: i ? "" : "primary" }),
    ),
  );

/** All that a fighter can do without a target. @param {Play} play @param {Choice[]} choices */
export function otherActions(play, choices) {
  const { verbs } = play.reference;
  const help = (/** @type {Choice} */ choice) =>
    verbs.find((verb) => verb.verb === choice.verb)?.help;
  const typed = html("input", {
    "aria-label": "Type an action",
    "data-key": "typed",
    placeholder: "or type an action",
    autocomplete: "off",
    autocapitalize: "off",
  });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const { value, form } = live(typed);
    if (value.trim() && (await play.act(value))) form?.reset();
  }

  return [
    html(
      "div",
      { class: "chips" },
      choices
        .filter((choice) => choice.words !== play.view.idle)
        .map((choice) =>
          button(spoken(choice.words), () => play.act(choice.action), { title: help(choice) }),
        ),
    ),
    html(
      "form",
      { class: "row", onsubmit },
      button("Any action…", () => showVerbs(play)),
      typed,
    ),
  ];
}

/** @param {Play} play */
function showVerbs(play) {
  const cards = play.reference.verbs.map(({ verb, help }) =>
    button(
      [html("strong", {}, label(verb)), html("span", {}, help)],
      () => (box.close(), play.compose(verb)),
      { "data-verb": verb },
    ),
  );
  const box = dialog("Any action", html("div", { class: "verbs" }, cards));
}

/** @param {Choice} choice */
const placeless = (choice) => spoken(choice.words, (_, value) => /^-?[\d.]+,-?[\d.]+/.test(value));

/** Each opens a form, which shows who is at risk. @param {Play} play @param {Choice[]} areas */
export const areaButtons = (play, areas) =>
  areas.map((area) => button(`${placeless(area)}…`, () => play.compose(area.verb, area.arguments)));

/** A move that waits to be confirmed. @param {Play} play @param {string} name @param {Point} place @param {Way} way @param {() => void} addWaypoint */
export function moveOffer(play, name, place, way, addWaypoint) {
  return [
    way.moves.map((move, i) =>
      button(i ? placeless(move) : `${placeless(move)} ${way.cost}`, () => play.act(move.action), {
        class: i ? "" : "primary",
      }),
    ),
    way.moves.length > 0 &&
      button("Adjust…", () => play.compose(way.moves[0].verb, way.moves[0].arguments)),
    way.moves.length > 0 &&
      way.takes_waypoints &&
      button("Go on from here…", addWaypoint, { title: "Make this place a waypoint" }),
    way.refusal && html("span", {}, sentence(way.refusal)),
    areaButtons(play, way.areas),
    play.view.controls &&
      button(`Put ${name} here`, () => play.edit(name, [[["at"], place]]), {
        title: "A GM’s edit, which takes no turn",
      }),
    play.view.controls &&
      button("Add a fighter", () =>
        addFighter(play, play.view.situation.fighters[name].side, place),
      ),
    button("×", () => play.putAway(), { class: "quiet", "aria-label": "Cancel the move" }),
  ];
}
