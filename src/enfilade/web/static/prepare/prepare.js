// The page while the GM prepares a fight. The draft and its past are the server's, so a reload loses nothing.

import { hasPlaces } from "../board/board.js";
import { button, byId, fill, html, toast } from "../dom.js";
import { Failure, change, get, reported, send } from "../server.js";
import { dressSides } from "../sides.js";
import { cast } from "./cast.js";
import { Fairness } from "./fairness.js";
import { download, showSummary, takeFiles } from "./files.js";
import { askWhoGoesOn } from "./next.js";
import { panel, showExamples } from "./panel.js";
import { Tools } from "./tools.js";

/** Tells this browser's other tabs of a change. */
const TABS = new BroadcastChannel("draft");
/** A click this soon after the page changed was aimed at what it showed before. */
const UNSEEN_MS = 1000;

/** @typedef {import("../board/board.js").Board} Board */
/** @typedef {(title: string, subtitle: string) => void} Entitle */

export class Prepare {
  /** @type {Promise<boolean>} */
  #queue = Promise.resolve(true);
  #waiting = 0;
  #starting = false;
  #changedElsewhere = -Infinity;
  #left = new AbortController();

  /** @param {Board} board @param {Entitle} entitle @param {() => unknown} leave */
  static async open(board, entitle, leave) {
    const [draft, shelf] = await Promise.all([get("draft"), get("shelf")]);
    return new Prepare(board, draft, shelf, entitle, leave);
  }

  /** @param {Board} board @param {Prepared} draft @param {Shelf} shelf @param {Entitle} entitle @param {() => unknown} leave */
  constructor(board, draft, shelf, entitle, leave) {
    this.board = board;
    this.draft = draft;
    this.shelf = shelf;
    this.entitle = entitle;
    this.leave = async () => {
      await this.settled();
      this.#left.abort();
      this.fairness.forget();
      leave();
    };
    this.tools = new Tools(this);
    this.fairness = new Fairness(this);
  }

  /** @param {boolean} next whether to begin by carrying the fight's survivors over */
  async enter(next = false) {
    this.board.counters.mark({ selected: null, aimed: null, acting: null });
    this.board.reframe();
    fill(byId("overlay-tools"));
    fill(byId("ticker"));
    const { signal } = this.#left;
    addEventListener("focus", () => this.#catchUp(), { signal });
    document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
    TABS.addEventListener("message", () => this.#catchUp(), { signal });
    await this.ask(async () => this.draft, false);
    if (next) await askWhoGoesOn(this);
    else if (!this.sides().length && !this.board.scenery.bounds && !this.draft.can_undo)
      showExamples(this);
  }

  /** Another tab or device may have changed the draft. An open form must not find another under it. */
  #catchUp() {
    if (document.hidden || document.querySelector("dialog")) return;
    this.ask(async () => {
      const draft = await get("draft").catch(() => this.draft);
      if (draft.version !== this.draft.version) this.#changedElsewhere = performance.now();
      return draft;
    }, false);
  }

  putAway() {
    this.tools.clear();
    this.fairness.stopWatching();
  }

  sides() {
    return [...new Set(Object.values(this.draft.view.situation.fighters).map((one) => one.side))];
  }

  /** Wait for the changes that are on their way. False if the last of them is refused. */
  async settled() {
    return this.#waiting === 0 || this.#queue;
  }

  /** Change the data, and say whether the server took it. @param {(data: Data) => Following | void} work */
  alter(work) {
    return this.ask(() => {
      const data = structuredClone(this.draft.document);
      const { renames = {}, fit = false } = work(data) ?? {};
      return send("draft", { document: data, renames, fit, version: this.draft.version }, "PUT");
    });
  }

  /** @param {"example" | "ruleset" | "blank"} what @param {Data} [body] */
  async take(what, body = {}) {
    this.board.reframe();
    await this.ask(async () => {
      const { in_play, version } = this.draft;
      const draft = await send(`draft/${what}`, { ...body, version });
      const lost =
        what === "ruleset"
          ? "Stats and gear were the other game’s"
          : !in_play && "That replaced the draft";
      if (lost && this.sides().length)
        toast(`${lost}. Undo brings ${what === "ruleset" ? "them" : "it"} back.`, "news");
      return draft;
    });
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    return this.ask(async () =>
      this.draft[`can_${way}`] ? send(`draft/${way}`, { version: this.draft.version }) : this.draft,
    );
  }

  forget() {
    return this.ask(() => send("draft", {}, "DELETE"));
  }

  /** @param {File[]} files */
  takeFiles(files) {
    return takeFiles(this, files);
  }

  /**
   * Requests go one after another, each on the draft that the last one left.
   * @param {() => Promise<Prepared>} request @param {boolean} tell whether to show its summary
   */
  ask(request, tell = true) {
    document.body.classList.toggle("drafting", ++this.#waiting > 0);
    const done = this.#queue.then(async () => {
      try {
        const [before, answer] = [this.draft, await reported(request())];
        this.draft = answer ?? (await get("draft").catch(() => before));
        if (this.draft.version !== before.version) {
          this.fairness.forget();
          TABS.postMessage(null);
        }
        await reported(this.board.load(this.draft.view, true));
        // A field whose change is still to be sent must not go back meanwhile.
        if (this.#waiting === 1 && !this.fairness.watching) await reported(this.show());
        if (tell && answer !== before && answer?.summary) showSummary(answer.summary);
        return answer !== null;
      } finally {
        document.body.classList.toggle("drafting", --this.#waiting > 0);
      }
    });
    this.#queue = done.catch((error) => (reportError(error), false));
    return this.#queue;
  }

  /** Draw a view on the board. @param {View} view */
  async draw(view) {
    const [first] = Object.keys(view.situation.fighters);
    if (hasPlaces(view)) this.board.show(view);
    else this.board.showBands(view, first, await get("bands", { fighter: first, draft: true }));
  }

  async show() {
    const { view, can_undo, can_redo } = this.draft;
    if (this.#left.signal.aborted) return;
    dressSides(view);
    await this.draw(view);
    this.entitle(
      view.situation.name,
      "Preparing. The players see none of this until the fight starts.",
    );
    this.board.gestures = this.tools;
    this.tools.show();
    fill(byId("strip"), this.tools.element);
    fill(byId("act"), panel(this));
    fill(byId("fighters"), cast(this));
    fill(
      byId("controls"),
      button("Undo", () => this.step("undo"), { disabled: !can_undo }),
      button("Redo", () => this.step("redo"), { disabled: !can_redo }),
      button("Download", async () => (await this.settled()) && reported(download())),
      button("Back", this.leave, { title: "Back to the present fight. The draft is kept." }),
      button(["Start", html("span", { class: "roomy" }, " the fight")], () => this.#start(), {
        class: "primary",
        "aria-label": "Start the fight",
      }),
    );
  }

  /** Only the draft that the page showed when the button was pressed, with the page's own changes. */
  async #start() {
    if (this.#starting) return;
    this.#starting = true;
    const pressed = performance.now();
    const start = async () => {
      if (this.#changedElsewhere > pressed - UNSEEN_MS)
        throw new Failure(409, "The draft was changed on another page; this is how it is now.");
      await change("draft/start", { draft: this.draft.version });
      return this.draft;
    };
    if (!(await this.settled()) || !(await this.ask(start))) return void (this.#starting = false);
    // The second click of a double one would land on whatever takes the button's place.
    const signal = AbortSignal.timeout(UNSEEN_MS);
    addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), {
      capture: true,
      signal,
    });
    await this.leave();
  }
}
