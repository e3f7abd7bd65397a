// What is being asked, and of whom: a turn, a reaction, a ruling or a roll.

import { button, html, live, select } from "../dom.js";
import { badge } from "../sides.js";
import { label, sentence, spoken } from "../words.js";

/** @typedef {import("./play.js").Play} Play */

/** @param {Play} play */
export function headline(play) {
  const { situation, controls } = play.view;
  const { next, question, over, winner, fighters } = situation;
  if (over)
    return banner(
      "over",
      winner !== null && badge(winner),
      winner === null ? "The fight is over" : `${sentence(winner)} wins`,
      "",
    );
  if (next === null || !question) return banner("waiting", null, "Waiting for the others", "");
  const titles = {
    turn: `${next}’s turn`,
    reaction: `${next} may react`,
    ruling: "A ruling for the GM",
    roll: `${next} rolls ${question.dice}`,
  };
  const icon =
    question.kind !== "ruling" && Object.hasOwn(fighters, next) && badge(fighters[next].side, next);
  const chooses = question.kind !== "roll";
  return banner("asking", icon, /** @type {Data} */ (titles)[question.kind], question.prompt, [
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

/** Entry of real dice. @param {Play} play @param {string} dice such as "3d6" */
export function diceEntry(play, dice) {
  const [count, die] = dice.split("d");
  const sides = Number(die);
  const box = html("input", {
    "aria-label": "The faces",
    "data-key": "faces",
    required: true,
    autocomplete: "off",
    placeholder: `${count === "1" ? "The face" : `${count} faces, with spaces between`}`,
  });
  const faces =
    die === "F"
      ? ["−", "0", "+"]
      : sides <= 20
        ? Array.from({ length: sides }, (_, face) => String(face + 1))
        : [];
  const keys = faces.map((face) =>
    button(face, () => (live(box).value = `${live(box).value} ${face}`.trim()), { class: "die" }),
  );

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = live(box)
      .value.trim()
      .split(/[\s,]+/);
    const runTogether =
      typed.length === 1 && typed[0].length === Number(count) && count !== "1" && !(sides > 9);
    play.change("rolls", { faces: runTogether ? [...typed[0]] : typed });
  }

  return html(
    "form",
    { class: "box", onsubmit },
    html("div", { class: "chips" }, keys),
    html("div", { class: "row" }, box, html("button", { class: "primary" }, "Enter")),
  );
}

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
  const onsubmit = (/** @type {Event} */ event) => (
    event.preventDefault(),
    live(typed).value.trim() && play.act(live(typed).value)
  );
  const listed = verbs.map(
    (verb) => /** @type {[string, string]} */ ([verb.verb, label(verb.verb)]),
  );
  return [
    html(
      "div",
      { class: "chips" },
      choices.map((choice) =>
        button(spoken(choice.words), () => play.act(choice.action), { title: help(choice) }),
      ),
    ),
    html(
      "form",
      { class: "row", onsubmit },
      select(
        "Any action",
        [["", "Any action…"], ...listed],
        "",
        (verb) => verb && play.compose(verb),
      ),
      typed,
    ),
  ];
}

/** A move that waits to be confirmed. @param {Play} play @param {string} name @param {Point} place @param {Way} way */
export function moveOffer(play, name, place, way) {
  const words = (/** @type {Choice} */ move) =>
    spoken(move.words.replace(/ (to=)?-?[\d.]+,-?[\d.]+/, ""));
  return [
    way.moves.map((move, i) =>
      button(i ? words(move) : `${words(move)} ${way.cost}`, () => play.act(move.action), {
        class: i ? "" : "primary",
      }),
    ),
    way.moves.length > 0 &&
      button("Adjust…", () => play.compose(way.moves[0].verb, way.moves[0].arguments)),
    way.refusal && html("span", {}, sentence(way.refusal)),
    play.view.controls &&
      button(`Put ${name} here`, () => play.edit(name, [[["at"], place]]), {
        title: "A GM’s edit, which takes no turn",
      }),
    button("×", () => play.putAway(), { class: "quiet", "aria-label": "Cancel the move" }),
  ];
}
