// A form for any verb, with the odds of what it spells as it is filled in.

import { button, fill, html, keep } from "../dom.js";
import { grid, inputs } from "../fields.js";
import { Latest, get } from "../server.js";
import { label, quoted, sentence } from "../words.js";
import { chances, risks, working } from "./working.js";

/** @param {any} value @returns {string} */
const spelt = (value) =>
  Array.isArray(value)
    ? value.map(spelt).join(",")
    : /^[^\s"“”„‟:=#?\\]+$/.test(value)
      ? String(value)
      : quoted(value);

export class Composer {
  #odds = new Latest();
  /** The version that the odds on show belong to. */
  #version = "";
  #preview = html("div", { class: "preview", "aria-live": "polite" });

  /** @param {import("./play.js").Play} play @param {string} actor @param {Verb} verb @param {Data} values */
  constructor(play, actor, verb, values) {
    const { situation, side } = play.view;
    const fields = verb.arguments
      .filter((field) => side === null || !field.for_gm)
      .sort((a, b) => Number(a.for_gm) - Number(b.for_gm));
    const names = Object.keys(situation.fighters);
    this.play = play;
    this.#version = play.view.version;
    this.actor = actor;
    this.verb = verb;
    this.inputs = inputs(fields, values, [...names.filter((name) => name !== actor), actor]);
    const onsubmit = (/** @type {Event} */ event) => (
      event.preventDefault(),
      play.act(this.#action(), this.#version)
    );
    this.element = html(
      "form",
      { class: "box", onsubmit, oninput: () => this.foresee() },
      html("h3", {}, actor, ": ", label(verb.verb)),
      html(
        "p",
        { class: "hint" },
        verb.help,
        this.inputs.some((one) => one.field.kind === "place") &&
          " Choose a place by clicking the map.",
      ),
      grid(this.inputs),
      this.#preview,
      html(
        "footer",
        {},
        button("Cancel", () => play.putAway()),
        html("button", { class: "primary" }, "Go"),
      ),
    );
    keep(this.element);
    this.foresee();
  }

  /** Put a place in the first field that takes one, and say whether there is any. @param {Point} place */
  takePlace(place) {
    const wanting = this.inputs.find((one) => one.field.kind === "place");
    wanting?.write(place);
    if (wanting) this.foresee();
    return wanting !== undefined;
  }

  /** Put a fighter in the first field that takes one, and say whether there is any. @param {string} name */
  takeFighter(name) {
    const wanting = this.inputs.find(({ field }) => field.kind === "fighter" && field.positional);
    if (!wanting) return false;
    const named = wanting.field.many ? (wanting.read() ?? []) : null;
    const others = named?.filter((/** @type {string} */ one) => one !== name);
    wanting.write(!named ? name : others.length < named.length ? others : [...named, name]);
    this.foresee();
    return true;
  }

  #action() {
    const words = this.inputs.flatMap(({ field, read }) => {
      const value = read();
      if (value === null || value === field.default) return [];
      return field.positional && field.many ? value.map(spelt) : [`${field.key}=${spelt(value)}`];
    });
    return `${quoted(this.actor)}: ${[this.verb.verb, ...words].join(" ")}`;
  }

  /** Show the odds of the form as it stands, at the table as it stands. */
  foresee() {
    const { version } = this.play.view;
    if (this.inputs.some((one) => one.field.required && one.read() === null)) {
      this.#odds.cancel();
      this.#version = version;
      return fill(this.#preview);
    }
    this.#odds.ask(
      () => get("preview", { action: this.#action() }),
      (/** @type {{odds: Odds | null, refusal: string | null}} */ { odds, refusal }) => {
        this.#version = version;
        if (!odds)
          return fill(this.#preview, html("p", { class: "refusal" }, sentence(refusal ?? "")));
        const target = Object.keys(odds.targets).find((name) => !odds.targets[name].bystander);
        const aimed =
          target !== undefined && this.verb.role === "attack" && chances(odds.targets[target]);
        fill(
          this.#preview,
          aimed,
          risks(odds, target),
          (aimed || odds.modifiers.length > 0) && working(odds, target, this.play.reference.rules),
        );
      },
    );
  }
}
