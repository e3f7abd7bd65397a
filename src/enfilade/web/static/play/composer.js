// A form for any verb, with the odds of what it spells as it is filled in.

import { danger, route } from "../board/overlays.js";
import { button, fill, html, keep } from "../dom.js";
import { grid, inputs } from "../fields.js";
import { Latest, get } from "../server.js";
import { label, quoted, sentence } from "../words.js";
import { atRisk, chances, risks, working } from "./working.js";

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
  /** The place last chosen on the map. @type {Point | null} */
  #place = null;
  /** The waypoints of a move that is being adjusted. @type {Point[]} */
  #through = [];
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
    this.#through = values.through ?? [];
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

  /** Put a place in the field that takes one, and say whether there is any. @param {Point} place */
  takePlace(place) {
    const places = this.inputs.filter((one) => one.field.kind === "place");
    // Many verbs can move first, but the place that one is about comes before that.
    const wanting = places.find((one) => one.field.key !== "to") ?? places[0];
    if (!wanting) return false;
    wanting.write(place);
    if (wanting.field.key === "at") this.#forget("target");
    [this.#place, this.#through] = [place, []];
    this.foresee();
    return true;
  }

  /** Put a fighter in the first field that takes one, and say whether there is any. @param {string} name */
  takeFighter(name) {
    const wanting = this.inputs.find(({ field }) => field.kind === "fighter" && field.positional);
    if (!wanting) return false;
    const named = wanting.field.many ? (wanting.read() ?? []) : null;
    const others = named?.filter((/** @type {string} */ one) => one !== name);
    wanting.write(!named ? name : others.length < named.length ? others : [...named, name]);
    this.#forget("at");
    this.foresee();
    return true;
  }

  /** An area is aimed at a place or at someone, and not at both. @param {string} key */
  #forget(key) {
    this.inputs.find(({ field }) => field.key === key && !field.required)?.write(null);
  }

  #action() {
    const words = this.inputs.flatMap(({ field, read }) => {
      const value = read();
      if (value === null || value === field.default) return [];
      return field.positional && field.many ? value.map(spelt) : [`${field.key}=${spelt(value)}`];
    });
    if (this.#through.length) words.push(`through="${this.#through.join(" ")}"`);
    return `${quoted(this.actor)}: ${[this.verb.verb, ...words].join(" ")}`;
  }

  /** Show the odds of the form as it stands, at the table as it stands. */
  foresee() {
    const { version } = this.play.view;
    const show = (/** @type {Preview} */ preview) => {
      this.#version = version;
      this.#show(preview);
    };
    if (this.inputs.some((one) => one.field.required && one.read() === null)) {
      this.#odds.cancel();
      show({ odds: null, refusal: null, area: null });
    } else this.#odds.ask(() => get("preview", { action: this.#action() }), show);
  }

  close() {
    this.#odds.cancel();
    this.play.board.clear("aim");
  }

  /** @param {Preview} preview */
  #show(preview) {
    const { board, reference } = this.play;
    const { odds, refusal, area } = preview;
    fill(
      board.layers.aim,
      danger(preview, (name) => board.spotOf(name)),
      this.#place && !area && route(board.plane, this.#place, null, this.#through),
    );
    if (!odds)
      return fill(this.#preview, refusal && html("p", { class: "refusal" }, sentence(refusal)));
    const target = Object.keys(odds.targets).find((name) => !odds.targets[name].bystander);
    const attacks = this.verb.role === "attack";
    const aimed = target !== undefined && attacks && chances(odds.targets[target]);
    fill(
      this.#preview,
      aimed,
      area && attacks && !aimed ? atRisk(odds, this.play.view) : risks(odds, target),
      (aimed || odds.modifiers.length > 0) && working(odds, target, reference.rules),
    );
  }
}
