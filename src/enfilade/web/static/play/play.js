// The page during a fight: who is selected, who is pointed at, and the panels that follow.

import { hasPlaces } from "../board/board.js";
import { reach, tracer } from "../board/overlays.js";
import { awaited, button, byId, fill, html, keep } from "../dom.js";
import { editFighter } from "../editor.js";
import { roster } from "../roster.js";
import { Latest, change, get, reported, send } from "../server.js";
import { badge, dressSides } from "../sides.js";
import { quoted, sentence } from "../words.js";
import { Aiming } from "./aiming.js";
import { HeatmapPicker, adviceCard } from "./analysis.js";
import { Composer } from "./composer.js";
import { autopilot, showLinks, showSettings, toml } from "./controls.js";
import { Log, news } from "./log.js";
import { Moving } from "./moving.js";
import { order } from "./order.js";
import { answers, diceEntry, headline, otherActions } from "./prompt.js";

export class Play {
  /** @type {string | null} */
  selected = null;
  /** @type {Composer | null} */
  composer = null;
  log = new Log();
  aiming = new Aiming(this);
  heatmap = new HeatmapPicker(this);

  #moving = new Moving(this);
  #asking = { turn: new Latest(), bands: new Latest(), advice: new Latest() };
  #headline = keep(html("div", { "aria-live": "polite" }));
  /** A form or advice. */
  #extra = keep(html("div"));
  #choices = awaited("choices");
  /** The version on which a change is under way, so that a double click makes only one. */
  #changing = "";

  /**
   * @param {import("../board/board.js").Board} board @param {View} view
   * @param {Reference} reference @param {() => unknown} prepare
   */
  constructor(board, view, reference, prepare) {
    this.board = board;
    this.view = view;
    this.reference = reference;
    this.prepare = prepare;
  }

  /** Take over the page. */
  enter() {
    this.board.gestures = this.#moving;
    fill(byId("act"), this.#headline, this.#extra, this.#choices.element, this.aiming.elements);
    fill(byId("log"), this.log.element);
    fill(byId("overlay-tools"), this.heatmap.element, this.#moving.element);
  }

  /** Let no late answer draw on another mode's board. */
  leave() {
    for (const question of Object.values(this.#asking)) question.cancel();
    this.heatmap.stop();
    this.aiming.stop();
    this.putAway();
    this.board.clear("heat", "reach", "rays");
  }

  /** Draw `view`. @param {LoggedEvent[]} fresh what has just happened */
  show(fresh) {
    const { situation, controls, side } = this.view;
    const { fighters, next, question } = situation;
    dressSides(situation);
    const acting =
      next !== null && question?.kind !== "ruling" && Object.hasOwn(fighters, next) ? next : null;
    const own = Object.keys(fighters).filter((name) => this.commands(name));
    const last =
      this.selected !== null && own.includes(this.selected) && !fighters[this.selected].down
        ? this.selected
        : null;
    this.heatmap.element.hidden = !hasPlaces(this.view);
    if (hasPlaces(this.view)) this.board.show(this.view);
    this.board.counters.mark({ acting });
    this.select(acting ?? last ?? own.find((name) => !fighters[name].down) ?? own[0] ?? null);
    fill(this.#headline, headline(this));
    fill(
      byId("strip"),
      order(situation, (name) => this.choose(name)),
    );
    fill(
      byId("controls"),
      controls
        ? this.#gmButtons(controls)
        : side !== null && html("p", { class: "viewer" }, badge(side), side),
    );
    byId("act").scrollTop = 0;
    this.#showChoices();
    this.#showNews(fresh);
  }

  /** Whether this viewer may move a fighter. @param {string} name */
  commands(name) {
    return this.view.side === null || this.view.situation.fighters[name].side === this.view.side;
  }

  /** The selected fighter's enemies who are up. */
  enemies() {
    const { fighters } = this.view.situation;
    const side = this.selected === null ? null : fighters[this.selected].side;
    return Object.keys(fighters).filter(
      (name) => side !== null && fighters[name].side !== side && !fighters[name].down,
    );
  }

  /** A click on a fighter: an enemy becomes the target, and a friend is selected. @param {string} name */
  choose(name) {
    const { aiming } = this;
    if (this.enemies().includes(name)) aiming.at(name, !(aiming.pinned && name === aiming.target));
    else if (this.commands(name)) this.select(name);
    const spot = this.board.spotOf(name);
    if (spot) this.board.camera.reveal(spot);
  }

  /** @param {string | null} name */
  select(name) {
    const { board, view } = this;
    this.aiming.pinned &&= name === this.selected;
    this.selected = name;
    this.putAway();
    board.cursor = board.spotOf(name) ?? board.cursor;
    const { controls } = view;
    fill(
      byId("fighters"),
      roster(view.situation, {
        selected: name,
        choose: (one) => (this.commands(one) ? this.select(one) : this.choose(one)),
        edit: controls
          ? (one) => editFighter(one, false, (changes) => this.edit(one, changes))
          : undefined,
        forSide: (side) => controls && autopilot(side, controls.automatic),
      }),
    );
    byId("fighters").querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
    this.aiming.refresh();
    if (name === null || hasPlaces(view)) return;
    this.#asking.bands.ask(
      () => get("bands", { fighter: name }),
      (bands) => {
        board.showBands(view, name, bands);
        board.counters.mark({ acting: view.situation.next });
        this.aiming.refresh();
      },
    );
  }

  /** Open the form for a verb. @param {string} name @param {Data} [values] */
  compose(name, values) {
    const verb = this.reference.verbs.find((one) => one.verb === name);
    const actor = values ? this.selected : this.view.situation.next;
    if (!verb || actor === null) return;
    const aimed = verb.arguments.find((field) => field.kind === "fighter");
    this.putAway();
    this.composer = new Composer(
      this,
      actor,
      verb,
      values ??
        (aimed ? { [aimed.key]: aimed.many ? [this.aiming.target] : this.aiming.target } : {}),
    );
    fill(this.#extra, this.composer.element);
    /** @type {HTMLElement} */ (
      this.composer.element.querySelector("input, select, button")
    ).focus();
  }

  advise() {
    this.putAway();
    const show = (/** @type {Child} */ content) => fill(this.#extra, content);
    show(html("p", { class: "box hint", role: "status" }, "Thinking…"));
    this.#asking.advice.ask(
      () => send("advice"),
      (solution) => show(adviceCard(this, solution)),
      (failure) => show(html("p", { class: "refusal" }, sentence(failure.message))),
    );
  }

  /** Drop a planned move, a form or advice. */
  putAway() {
    this.composer = null;
    this.#asking.advice.cancel();
    this.#moving.clear();
    fill(this.#extra);
  }

  /** @param {string} action */
  act(action) {
    return this.change("actions", { action });
  }

  /** Make a change on the view that is on screen, and say whether it was made. @param {string} path @param {Data} [body] */
  async change(path, body = {}) {
    const { version } = this.view;
    if (this.#changing === version) return false;
    this.#changing = version;
    try {
      return (await reported(change(path, { version, ...body }))) !== null;
    } finally {
      if (this.#changing === version) this.#changing = "";
    }
  }

  /** @param {string} name @param {import("../editor.js").Changes} changes */
  async edit(name, changes) {
    for (const [path, value] of changes) {
      const setting = `fighters.${/^[\p{L}\p{N}]+$/u.test(name) ? name : quoted(name)}.${path.join(".")}=${toml(value)}`;
      if (!(await this.change("edits", { setting, version: null }))) return false;
    }
    return true;
  }

  #showChoices() {
    const { question } = this.view.situation;
    const choices = this.#choices;
    this.board.clear("reach");
    this.#asking.turn.cancel();
    if (!question || question.dice) {
      choices.show(question?.dice && diceEntry(this, question.dice));
      if (matchMedia("(hover: hover)").matches) choices.element.querySelector("input")?.focus();
      return;
    }
    choices.wait();
    this.#asking.turn.ask(
      () => get("turn"),
      (/** @type {Turn} */ turn) => {
        fill(this.board.layers.reach, reach(this.board.plane, turn.reach));
        choices.show((question.kind === "turn" ? otherActions : answers)(this, turn.options));
      },
    );
  }

  /** @param {LoggedEvent[]} events */
  #showNews(events) {
    const { board } = this;
    fill(
      byId("ticker"),
      events.length > 0 && html("div", { "data-key": this.view.version }, news(events)),
    );
    for (const event of events.slice(-40)) {
      const to = board.spotOf(
        event.type === "hit" ? event.target : event.type === "rolled" ? event.against : null,
      );
      if (to) board.layers.shots.append(tracer(board.spotOf(event.by), to, event.type === "hit"));
    }
  }

  /** @param {Controls} controls */
  #gmButtons(controls) {
    return [
      button("Undo", () => this.change("undo"), { disabled: !controls.can_undo }),
      button("Redo", () => this.change("redo"), { disabled: !controls.can_redo }),
      button("Links", () => showLinks(controls.sides)),
      button("Settings", () => showSettings(this, controls)),
      button("Prepare", this.prepare, { title: "Set up the next fight" }),
    ];
  }
}
