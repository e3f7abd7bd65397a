// The page during a fight: who is selected, who is pointed at, and the panels that follow.

import { hasPlaces } from "../board/board.js";
import { reach, tracer } from "../board/overlays.js";
import { amend, awaited, button, byId, fill, html, keep } from "../dom.js";
import { editFighter } from "../editor.js";
import { roster } from "../roster.js";
import { Latest, change, get, reported, send } from "../server.js";
import { badge, dressSides } from "../sides.js";
import { quoted, sentence } from "../words.js";
import { Aiming } from "./aiming.js";
import { HeatmapPicker, adviceCard } from "./analysis.js";
import { addFighter } from "./casting.js";
import { Composer } from "./composer.js";
import { autopilot, showLinks, showSettings, toml } from "./controls.js";
import { correction, diceEntry, facesOf } from "./dice.js";
import { Log } from "./log.js";
import { Moving } from "./moving.js";
import { news } from "./news.js";
import { order } from "./order.js";
import { answers, headline, otherActions } from "./prompt.js";

/**
 * After the table changes, the buttons that act are dead for this long. The second half of a double
 * tap, or a friend's tap on the same link, was meant for what stood there before.
 */
const PAUSE_MS = 650;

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
  #headline = awaited("headline");
  #correction = keep(html("div"));
  /** A form or advice. */
  #extra = keep(html("div"));
  #choices = awaited("choices");
  /** The version on which a change is under way, so that a double click makes only one. */
  #changing = "";
  /** Who was last asked what, so that an update which leaves that alone moves nothing. */
  #question = "";
  /** The faces of a roll that is being entered again, and where it stood in the log. */
  #mistyped = { faces: /** @type {string[]} */ ([]), events: -1 };

  /**
   * @param {import("../board/board.js").Board} board @param {View} view
   * @param {Reference} reference @param {(next?: boolean) => unknown} prepare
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
    this.#question = "";
    fill(
      byId("act"),
      amend(this.#headline.element, { "aria-live": "polite" }),
      this.#extra,
      this.#choices.element,
      this.#correction,
      this.aiming.elements,
    );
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

  /** Draw `view`. @param {number} fresh how many of the log's events have just happened */
  show(fresh) {
    const { situation, controls, side, player, commands } = this.view;
    const { fighters, next, question } = situation;
    dressSides(this.view);
    const [before, now] = [this.#question, JSON.stringify([next, question?.kind])];
    this.#question = now;
    const acting =
      next !== null && question?.kind !== "ruling" && Object.hasOwn(fighters, next) ? next : null;
    const able = commands.filter((name) => fighters[name].state === "up");
    const last = this.selected !== null && able.includes(this.selected) ? this.selected : null;
    const chosen = before === now && !fresh ? (last ?? acting) : (acting ?? last);
    this.heatmap.element.hidden = !hasPlaces(this.view);
    if (hasPlaces(this.view)) this.board.show(this.view);
    this.board.counters.mark({ acting });
    this.#keepForm(able);
    this.#showSelected(chosen ?? able[0] ?? commands[0] ?? null);
    this.#headline.show(headline(this));
    for (const part of [this.#headline, this.#choices, this.aiming])
      part.pause(before && !(question?.dice && part === this.#choices) ? PAUSE_MS : 0);
    fill(
      byId("strip"),
      order(situation, (name) => this.choose(name)),
    );
    fill(
      byId("controls"),
      controls
        ? this.#gmButtons(controls)
        : side !== null && html("p", { class: "viewer" }, badge(side), player ?? side),
    );
    if (before !== now && !this.composer) byId("act").scrollTop = 0;
    this.#showChoices();
    this.#showCorrection();
    this.#showNews(fresh);
  }

  /** Whether this viewer may move a fighter. @param {string} name */
  commands(name) {
    return this.view.commands.includes(name);
  }

  /** Those who are up and no friends of the selected fighter. Neutrals are among them only if asked for. */
  enemies(neutrals = false) {
    const { situation, friends, neutral } = this.view;
    const { fighters } = situation;
    if (this.selected === null || fighters[this.selected].state !== "up") return [];
    const spared = [...friends[fighters[this.selected].side], ...(neutrals ? [] : neutral)];
    return Object.keys(fighters).filter(
      (name) => !spared.includes(fighters[name].side) && fighters[name].state === "up",
    );
  }

  /** A click on a fighter: an enemy becomes the target, and a friend is selected. @param {string} name */
  choose(name) {
    const { aiming } = this;
    if (this.enemies(true).includes(name))
      aiming.at(name, !(aiming.pinned && name === aiming.target));
    else if (this.commands(name)) this.select(name);
    const spot = this.board.spotOf(name);
    if (spot) this.board.camera.reveal(spot);
  }

  /** @param {string | null} name */
  select(name) {
    this.putAway();
    this.#showSelected(name);
  }

  /** A form outlasts an update, with its odds worked out again. Advice does not. @param {string[]} able */
  #keepForm(able) {
    if (this.composer && able.includes(this.composer.actor)) this.composer.foresee();
    else this.#closePanel();
  }

  /** @param {string | null} name */
  #showSelected(name) {
    const { board, view } = this;
    const same = name === this.selected;
    this.aiming.pinned &&= same;
    this.selected = name;
    if (same) this.#moving.refresh();
    else this.#moving.clear();
    if (!this.#moving.planning) board.cursor = board.spotOf(name) ?? board.cursor;
    const { controls } = view;
    fill(
      byId("fighters"),
      roster(view.situation, {
        selected: name,
        choose: (one) => (this.commands(one) ? this.select(one) : this.choose(one)),
        edit: controls
          ? (one) =>
              editFighter(one, false, (changes) => this.edit(one, changes), {
                Remove: () => this.edit(one, [[[], null]]),
              })
          : undefined,
        forSide: (side) => controls && autopilot(side, controls),
      }),
      controls &&
        name !== null &&
        button("Add a fighter…", () => addFighter(this, view.situation.fighters[name].side, null)),
    );
    if (!same)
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
    // A verb that can do without a target, as hiding can, is about oneself until one is given.
    const hostile = verb.role === "attack" || this.aiming.verbs.includes(name);
    const aimed = verb.arguments.find(
      (field) =>
        field.kind === "fighter" &&
        hostile &&
        (field.required || verb.role === "attack") &&
        field.positional,
    );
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
    this.#closePanel();
    this.#moving.clear();
  }

  #closePanel() {
    this.composer?.close();
    this.composer = null;
    this.#asking.advice.cancel();
    fill(this.#extra);
  }

  /** @param {string} action @param {string} version the one that it was chosen on */
  async act(action, version = this.view.version) {
    const { composer } = this;
    this.#moving.clear();
    const done = await this.change("actions", { action, version });
    if (done && composer && composer === this.composer) this.putAway();
    return done;
  }

  /** Take back the latest entered roll, to enter it again. @param {LoggedEvent} roll */
  correct(roll) {
    const { events, length } = this.log;
    this.#mistyped = {
      faces: facesOf(roll),
      events: length - events.length + events.indexOf(roll),
    };
    return this.change("retractions");
  }

  /** Make a change on the view that is on screen, and say whether it was made. @param {string} path @param {Data} [body] */
  async change(path, body = {}) {
    const { version } = this.view;
    if (this.#changing === version) return false;
    this.#changing = version;
    const outcome = await reported(change(path, { version, ...body }));
    // After a change, the guard stays up until its update has come.
    if (this.#changing === version && (outcome?.version ?? version) === version)
      this.#changing = "";
    return outcome !== null;
  }

  /** @param {string} name @param {import("../editor.js").Changes} changes */
  edit(name, changes) {
    const who = /^[\p{L}\p{N}]+$/u.test(name) ? name : quoted(name);
    const settings = changes.map(
      ([path, value]) => `${["fighters", who, ...path].join(".")}=${toml(value)}`,
    );
    return this.change("edits", { settings, version: null });
  }

  #showChoices() {
    const { question } = this.view.situation;
    const choices = this.#choices;
    this.board.clear("reach");
    this.#asking.turn.cancel();
    if (!question || question.dice) {
      const again = this.#mistyped.events === this.view.events;
      if (!again) this.#mistyped.events = -1;
      choices.show(
        question?.dice && diceEntry(this, question.dice, again ? this.#mistyped.faces : []),
      );
      if (
        !matchMedia("(pointer: coarse)").matches &&
        !document.activeElement?.matches("input, select")
      )
        choices.element.querySelector("input")?.focus();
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

  /** A roll can be corrected by whoever entered it, until they go on to something else. */
  #showCorrection() {
    const { side, controls, situation } = this.view;
    const isOwn = (/** @type {string | null} */ name) =>
      name === null ? side === null : this.commands(name);
    const byPolicy = (/** @type {string} */ name) =>
      controls?.automatic.includes(situation.fighters[name]?.side);
    const latest = this.log.events.findLast(
      ({ type, faces, actor }) =>
        (type === "rolled" && faces.length > 0) ||
        type === "edited" ||
        (type === "acted" && isOwn(actor) && !byPolicy(actor)),
    );
    fill(this.#correction, latest?.entered && isOwn(latest.by) && correction(this, latest));
  }

  /** @param {number} fresh */
  #showNews(fresh) {
    const { board, view } = this;
    const { events } = this.log;
    const lines = news(events, fresh, this.reference.verbs, view.resolving);
    fill(byId("ticker"), lines.length > 0 && html("div", { "data-key": view.version }, lines));
    for (const event of fresh ? events.slice(-Math.min(fresh, 40)) : []) {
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
      button("Links", () => showLinks(controls)),
      button("Settings", () => showSettings(this, controls)),
      button("Prepare", () => this.prepare(), { title: "Set up the next fight" }),
    ];
  }
}
