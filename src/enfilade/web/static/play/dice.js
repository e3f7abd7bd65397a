// Entering real dice.

import { button, html, live } from "../dom.js";

const FUDGE = ["−", "0", "+"];
const MOST_KEYS = 20;

/** The faces of a logged roll, as they are on the dice. @param {LoggedEvent} roll @returns {string[]} */
export const facesOf = ({ faces, dice }) =>
  faces.map((/** @type {number} */ face) => (dice.endsWith("F") ? FUDGE[face + 1] : String(face)));

/**
 * @param {import("./play.js").Play} play @param {string} dice such as "3d6"
 * @param {string[]} mistyped the faces that are being corrected, if any
 */
export function diceEntry(play, dice, mistyped) {
  const [count, die] = dice.split("d");
  const sides = Number(die);
  const box = html("input", {
    "aria-label": "The faces",
    "data-key": "faces",
    value: mistyped.join(" "),
    required: true,
    autocomplete: "off",
    placeholder: `${count === "1" ? "The face" : `${count} faces, with spaces between`}`,
  });

  function entered() {
    const typed = live(box).value.match(/[^\s,]+/g) ?? [];
    const runTogether = typed.length === 1 && count !== "1" && !(sides > 9);
    return runTogether ? [...typed[0]] : [...typed];
  }

  /** @param {string[]} faces */
  function write(faces) {
    live(box).value = faces.join(" ");
    live(box).dispatchEvent(new Event("input"));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    play.change("rolls", { faces: entered() });
  }

  const faces =
    die === "F"
      ? FUDGE
      : Array.from({ length: sides <= MOST_KEYS ? sides : 0 }, (_, face) => String(face + 1));
  const erase = () => write(entered().slice(0, -1));
  return html(
    "form",
    { class: "box", onsubmit, "data-key": `roll ${play.view.events}` },
    html(
      "div",
      { class: "chips" },
      faces.map((face) => button(face, () => write([...entered(), face]), { class: "die" })),
      button("⌫", erase, { class: "die", "aria-label": "Erase the last face" }),
    ),
    html("div", { class: "row" }, box, html("button", { class: "primary" }, "Enter")),
  );
}

/** The offer to enter the latest roll again. @param {import("./play.js").Play} play @param {LoggedEvent} roll */
export const correction = (play, roll) =>
  html(
    "p",
    { class: "entered" },
    html(
      "span",
      {},
      `${roll.by ?? "The GM"} rolled `,
      facesOf(roll).map((face) => html("kbd", {}, face)),
      ` (${roll.label})`,
    ),
    button("Correct", () => play.correct(roll), {
      class: "quiet",
      "aria-label": "Correct the last roll",
    }),
  );
