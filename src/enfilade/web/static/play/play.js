// The page during a fight: who is selected, who is pointed at, and the panels that follow.

import { hasPlaces } from "../board/board.js";
import { rays, reach, tracer } from "../board/overlays.js";
import { button, byId, fill, html } from "../dom.js";
import { editFighter } from "../editor.js";
import { roster } from "../roster.js";
import { Latest, change, get, reported, send } from "../server.js";
import { badge, dressSides } from "../sides.js";
import { label, quoted } from "../words.js";
import { HeatmapPicker, adviceCard } from "./analysis.js";
import { Composer } from "./composer.js";
import { autopilot, showLinks, showSettings, toml } from "./controls.js";
import { Log, news } from "./log.js";
import { Moving } from "./moving.js";
import { order } from "./order.js";
import { answers, diceEntry, headline, otherActions } from "./prompt.js";
import { targetCard } from "./target.js";

export class Play {
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} */
  target = null;
  /** Whether the target was clicked, so that passing over another leaves it. */
  pinned = false;
  /** @type {Composer | null} */
  composer = null;
  log = new Log();

  #moving = new Moving(this);
  #heatmap = new HeatmapPicker(this);
  #asking = { turn: new Latest(), target: new Latest(), bands: new Latest(), advice: new Latest() };
  #parts = { headline: html("div", { "aria-live": "polite" }), extra: html("div"), choices: html("div", { class: "choices" }), targets: html("div"), target: html("div", { class: "target" }) };
  #changing = false;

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
    fill(byId("act"), Object.values(this.#parts));
    fill(byId("log"), this.log.element);
    fill(byId("overlay-tools"), this.#heatmap.element, this.#moving.element);
  }

  /** Let no late answer draw on another mode's board. */
  leave() {
    for (const question of Object.values(this.#asking)) question.cancel();
    this.#heatmap.stop();
    this.putAway();
    this.board.clear("heat", "reach", "rays");
  }

  /** Draw `view`. @param {LoggedEvent[]} fresh what has just happened */
  show(fresh) {
    const { situation, controls, side } = this.view;
    const { fighters, next, question } = situation;
    dressSides(situation);
    const acting = next !== null && question?.kind !== "ruling" && Object.hasOwn(fighters, next) ? next : null;
    const own = Object.keys(fighters).filter((name) => this.commands(name));
    const last = this.selected !== null && own.includes(this.selected) && !fighters[this.selected].down ? this.selected : null;
    this.#heatmap.element.hidden = !hasPlaces(this.view);
    if (hasPlaces(this.view)) this.board.show(this.view);
    this.board.counters.mark({ acting });
    this.select(acting ?? last ?? own.find((name) => !fighters[name].down) ?? own[0] ?? null);
    fill(this.#parts.headline, headline(this));
    fill(byId("strip"), order(situation, (name) => this.choose(name)));
    fill(byId("controls"), controls ? this.#gmButtons(controls) : side !== null && html("p", { class: "viewer" }, badge(side), side));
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
    return Object.keys(fighters).filter((name) => side !== null && fighters[name].side !== side && !fighters[name].down);
  }

  /** A click on a fighter: an enemy becomes the target, and a friend is selected. @param {string} name */
  choose(name) {
    if (this.enemies().includes(name)) this.aim(name, !(this.pinned && name === this.target));
    else if (this.commands(name)) this.select(name);
    const spot = this.board.spotOf(name);
    if (spot) this.board.camera.reveal(spot);
  }

  /** @param {string | null} name */
  select(name) {
    const { board, view } = this;
    this.pinned &&= name === this.selected;
    this.selected = name;
    this.putAway();
    board.cursor = board.spotOf(name) ?? board.cursor;
    const { controls } = view;
    fill(
      byId("fighters"),
      roster(view.situation, {
        selected: name,
        choose: (one) => (this.commands(one) ? this.select(one) : this.choose(one)),
        edit: controls ? (one) => editFighter(one, false, (changes) => this.edit(one, changes)) : undefined,
        forSide: (side) => controls && autopilot(side, controls.automatic),
      }),
    );
    const enemies = this.enemies();
    const kept = this.target !== null && enemies.includes(this.target) ? this.target : null;
    const aimAgain = () => this.#setTarget(kept ?? (enemies.length === 1 ? enemies[0] : null), this.pinned && kept !== null);
    aimAgain();
    if (name === null || hasPlaces(view)) return;
    this.#asking.bands.ask(
      () => get("bands", { fighter: name }),
      (bands) => {
        board.showBands(view, name, bands);
        board.counters.mark({ acting: view.situation.next });
        aimAgain();
      },
    );
  }

  /** @param {string | null} name @param {boolean} pinned @returns {void} */
  aim(name, pinned) {
    if (name !== this.target) return this.#setTarget(name, pinned);
    this.pinned = pinned;
  }

  /** @param {string | null} name @param {boolean} pinned @returns {void} */
  #setTarget(name, pinned) {
    const { board, selected, view } = this;
    const parts = this.#parts;
    this.target = name;
    this.pinned = pinned;
    board.counters.mark({ selected, aimed: name });
    board.clear("rays");
    this.#heatmap.refresh();
    const chips = this.enemies().map((one) =>
      button([badge(view.situation.fighters[one].side), one], () => this.aim(one, true), { "aria-pressed": String(one === name), "data-key": `aim ${one}` }),
    );
    const over = view.situation.over;
    fill(parts.targets, !over && html("h2", {}, "Targets"), !over && html("div", { class: "chips targets" }, chips));
    if (name === null || selected === null || over) {
      this.#asking.target.cancel();
      const hint = chips.length ? "Point at an enemy for the line of fire and the odds." : "No enemy is in sight.";
      parts.target.inert = false;
      return fill(parts.target, !over && html("p", { class: "hint" }, hint, board.placed && " Drag a fighter, or click a place, to move."));
    }
    // The old card stays until the new one comes, but must not be clicked.
    parts.target.inert = true;
    const show = (/** @type {Child} */ content) => {
      parts.target.inert = false;
      fill(parts.target, content);
    };
    this.#asking.target.ask(
      () => get("target", { shooter: selected, target: name }),
      (/** @type {Target} */ target) => {
        const [from, to] = [board.spotOf(selected), board.spotOf(name)];
        if (from && to) fill(board.layers.rays, rays(target, from, to));
        show(targetCard(this, name, target));
      },
      (failure) => show(html("p", { class: "refusal" }, label(failure.message))),
    );
  }

  /** Open the form for a verb. @param {string} name @param {Data} [values] */
  compose(name, values) {
    const verb = this.reference.verbs.find((one) => one.verb === name);
    const actor = values ? this.selected : this.view.situation.next;
    if (!verb || actor === null) return;
    const aimed = verb.arguments.find((field) => field.kind === "fighter");
    this.putAway();
    this.composer = new Composer(this, actor, verb, values ?? (aimed ? { [aimed.key]: aimed.many ? [this.target] : this.target } : {}));
    fill(this.#parts.extra, this.composer.element);
    /** @type {HTMLElement} */ (this.composer.element.querySelector("input, select, button")).focus();
  }

  advise() {
    this.putAway();
    const show = (/** @type {Child} */ content) => fill(this.#parts.extra, content);
    show(html("p", { class: "box hint", role: "status" }, "Thinking…"));
    this.#asking.advice.ask(
      () => send("advice"),
      (solution) => show(adviceCard(this, solution)),
      (failure) => show(html("p", { class: "refusal" }, label(failure.message))),
    );
  }

  /** Drop a planned move, a form or advice. */
  putAway() {
    this.composer = null;
    this.#asking.advice.cancel();
    this.#moving.clear();
    fill(this.#parts.extra);
  }

  /** @param {string} action */
  act(action) {
    return this.change("actions", { action });
  }

  /** Make a change on the view that is on screen, and say whether it was made. @param {string} path @param {Data} [body] */
  async change(path, body = {}) {
    if (this.#changing) return false;
    this.#changing = true;
    try {
      return (await reported(change(path, { version: this.view.version, ...body }))) !== null;
    } finally {
      this.#changing = false;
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
    const { choices } = this.#parts;
    this.board.clear("reach");
    this.#asking.turn.cancel();
    if (!question || question.dice) {
      fill(choices, question?.dice && diceEntry(this, question.dice));
      if (matchMedia("(hover: hover)").matches) choices.querySelector("input")?.focus();
      return;
    }
    this.#asking.turn.ask(
      () => get("turn"),
      (/** @type {Turn} */ turn) => {
        fill(this.board.layers.reach, reach(this.board.plane, turn.reach));
        fill(choices, (question.kind === "turn" ? otherActions : answers)(this, turn.options));
      },
    );
  }

  /** @param {LoggedEvent[]} events */
  #showNews(events) {
    const { board } = this;
    fill(byId("ticker"), events.length > 0 && html("div", {}, news(events)));
    for (const event of events.slice(-40)) {
      const to = board.spotOf(event.type === "hit" ? event.target : event.type === "rolled" ? event.against : null);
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
