// The page while the GM prepares a fight. The draft and its past are the server's, so a reload loses nothing.

import { hasPlaces } from "../board/board.js";
import { button, byId, fill, html } from "../dom.js";
import { change, get, reported, send } from "../server.js";
import { dressSides } from "../sides.js";
import { cast } from "./cast.js";
import { Fairness } from "./fairness.js";
import { download, showSummary, takeFiles } from "./files.js";
import { panel, showExamples } from "./panel.js";
import { Tools } from "./tools.js";

/** @typedef {import("../board/board.js").Board} Board */
/** @typedef {(title: string, subtitle: string) => void} Entitle */

export class Prepare {
  /** @type {Promise<boolean>} */
  #queue = Promise.resolve(true);
  #waiting = 0;
  #starting = false;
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

  async enter() {
    this.board.counters.mark({ selected: null, aimed: null, acting: null });
    this.board.reframe();
    fill(byId("overlay-tools"));
    fill(byId("ticker"));
    // Another tab or device may have changed the draft meanwhile.
    const catchUp = () => document.hidden || this.ask(() => get("draft"));
    addEventListener("focus", catchUp, { signal: this.#left.signal });
    document.addEventListener("visibilitychange", catchUp, { signal: this.#left.signal });
    await this.ask(async () => this.draft, false);
    if (!this.sides().length && !this.board.scenery.bounds && !this.draft.can_undo)
      showExamples(this);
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
  take(what, body = {}) {
    this.board.reframe();
    return this.ask(() => send(`draft/${what}`, { ...body, version: this.draft.version }));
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
        if (this.draft.version !== before.version) this.fairness.forget();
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
    const started =
      (await this.settled()) &&
      (await this.ask(
        async () => (await change("draft/start", { draft: this.draft.version }), this.draft),
      ));
    if (started) await this.leave();
    else this.#starting = false;
  }
}
