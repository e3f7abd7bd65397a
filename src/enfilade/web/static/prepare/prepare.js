// The page while the GM prepares a fight. The draft is the server's, so a reload loses nothing.

import { hasPlaces } from "../board/board.js";
import { button, byId, fill, html, keep } from "../dom.js";
import { editFighter } from "../editor.js";
import { roster } from "../roster.js";
import { Latest, change, get, reported, request, send } from "../server.js";
import { dressSides } from "../sides.js";
import { sentence } from "../words.js";
import { fighterIn, freeName, put } from "./document.js";
import { panel, showExamples, showSummary, verdict } from "./panel.js";
import { Tools } from "./tools.js";

const FIGHTS = 1000;
const MOST_UNDOS = 50;

/** @typedef {import("../board/board.js").Board} Board */
/** @typedef {(title: string, subtitle: string) => void} Entitle */

export class Prepare {
  verdict = keep(html("div", { class: "verdict", role: "status" }));
  /** @type {Data[]} */
  #earlier = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #weighing = new Latest();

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
    this.leave = leave;
    this.tools = new Tools(this);
  }

  async enter() {
    this.board.gestures = this.tools;
    this.board.counters.mark({ selected: null, aimed: null, acting: null });
    this.board.reframe();
    fill(byId("strip"), this.tools.element);
    fill(byId("overlay-tools"));
    fill(byId("ticker"));
    await reported(this.#show());
    if (!this.sides().length && !this.draft.document.map) showExamples(this);
  }

  putAway() {
    this.tools.clear();
  }

  sides() {
    return [...new Set(Object.values(this.draft.view.situation.fighters).map((one) => one.side))];
  }

  /** Change the data, and say whether the server took it. @param {(data: Data) => unknown} work */
  alter(work) {
    return this.#ask(() => {
      const data = structuredClone(this.draft.document);
      work(data);
      return send("draft", { document: data, version: this.draft.version }, "PUT");
    });
  }

  /** @param {Data} data */
  replace(data) {
    this.board.reframe();
    return this.#ask(() => send("draft", { document: data }, "PUT"));
  }

  /** @param {"example" | "ruleset"} what @param {string} name */
  take(what, name) {
    this.board.reframe();
    return this.#ask(() => send(`draft/${what}`, { name }));
  }

  forget() {
    return this.#ask(() => send("draft", {}, "DELETE"));
  }

  /** Pictures go last, to lie under a map that came with them. @param {File[]} files */
  async takeFiles(files) {
    const isPicture = (/** @type {File} */ file) => Number(file.type.startsWith("image/"));
    for (const file of files.sort((a, b) => isPicture(a) - isPicture(b))) {
      const path = `draft/file?${new URLSearchParams({ name: file.name })}`;
      this.board.reframe();
      const taken = await this.#ask(async () =>
        (await request(path, { method: "POST", body: file })).json(),
      );
      if (taken && this.draft.summary) showSummary(this.draft.summary);
    }
  }

  /** @param {string} side @param {Point} [place] by default, beside the one that it copies */
  addFighter(side, place) {
    const { view, sheet } = this.draft;
    const known = Object.entries(view.situation.fighters);
    const model = known.findLast(([, one]) => one.side === side)?.[0];
    const weapon = known.find(([, one]) => one.weapon)?.[1].weapon ?? usualWeapon(sheet);
    return this.alter((data) => {
      const fighter = model === undefined ? { weapon } : structuredClone(fighterIn(data, model));
      put(fighter, ["name"], freeName(data, sentence(side)));
      put(fighter, ["side"], side);
      if (hasPlaces(view)) put(fighter, ["at"], place ?? this.#freePlace(model));
      (data.fighters ??= []).push(fighter);
    });
  }

  /** @param {string} name */
  removeFighter(name) {
    return this.alter((data) =>
      data.fighters.splice(data.fighters.indexOf(fighterIn(data, name)), 1),
    );
  }

  /** @param {string} name */
  edit(name) {
    const save = (/** @type {import("../editor.js").Changes} */ changes) =>
      this.alter((data) => {
        const fighter = fighterIn(data, name);
        // Another weapon comes fully loaded, unless the rounds were stated with it.
        if (changes.some(([[key]]) => key === "weapon"))
          for (const key of ["loaded", "spare"]) put(fighter, [key], null);
        for (const [path, value] of changes) put(fighter, path, value);
      });
    return editFighter(name, true, save, { Remove: () => this.removeFighter(name) });
  }

  weigh() {
    fill(this.verdict, html("p", { class: "hint" }, "Fighting it out…"));
    this.#weighing.ask(
      () => send("simulations", { fights: FIGHTS, draft: true }),
      (balance) => {
        fill(this.verdict, verdict(balance));
        this.verdict.scrollIntoView({ block: "nearest" });
      },
      (failure) => fill(this.verdict, html("p", { class: "refusal" }, sentence(failure.message))),
    );
  }

  /** @param {string | undefined} near @returns {Point} */
  #freePlace(near) {
    const { fighters } = this.draft.view.situation;
    const taken = new Set(Object.values(fighters).map((one) => String(one.at)));
    const [x, y] = (near !== undefined && fighters[near].at) || [0, 0];
    for (let step = 0; ; step++) {
      /** @type {Point} */
      const place = [x, y >= step ? y - step : step];
      if (!taken.has(String(place))) return place;
    }
  }

  /** Requests go one after another, each on the draft that the last one left. @param {() => Promise<Prepared>} ask */
  #ask(ask, remember = true) {
    const done = this.#queue.then(async () => {
      const answer = await reported(ask());
      if (answer && remember)
        this.#earlier = [...this.#earlier, this.draft.document].slice(-MOST_UNDOS);
      this.draft = answer ?? (await get("draft").catch(() => this.draft));
      this.#weighing.cancel();
      fill(this.verdict);
      await reported(this.#show());
      return answer !== null;
    });
    this.#queue = done.catch(reportError);
    return done;
  }

  async #show() {
    const { board } = this;
    const { view } = this.draft;
    await board.load(view, true);
    dressSides(view);
    const [first] = Object.keys(view.situation.fighters);
    if (hasPlaces(view)) board.show(view);
    else board.showBands(view, first, await get("bands", { fighter: first, draft: true }));
    this.entitle(
      view.situation.name,
      "Preparing. The players see none of this until the fight starts.",
    );
    this.tools.show();
    fill(byId("act"), panel(this));
    const add = (/** @type {string} */ side) =>
      button("Add", () => this.addFighter(side), {
        class: "quiet",
        "aria-label": `Add a fighter to ${side}`,
      });
    const missing = ["blue", "red"]
      .filter((side) => !this.sides().includes(side))
      .slice(0, Math.max(2 - this.sides().length, 0));
    fill(
      byId("fighters"),
      roster(view.situation, { selected: null, choose: (name) => this.edit(name), forSide: add }),
      missing.map((side) =>
        html("div", { class: "side" }, html("header", {}, html("h2", {}, side), add(side))),
      ),
    );
    const undo = () =>
      this.#ask(
        () => send("draft", { document: this.#earlier.pop() ?? this.draft.document }, "PUT"),
        false,
      );
    fill(
      byId("controls"),
      button("Undo", undo, { disabled: !this.#earlier.length }),
      button("Download", () => reported(download())),
      button("Back", this.leave, { title: "Back to the present fight. The draft is kept." }),
      button(
        "Start the fight",
        async () => (await reported(change("draft/start", {}))) && this.leave(),
        { class: "primary" },
      ),
    );
  }
}

/** @param {Sheet} sheet */
function usualWeapon(sheet) {
  const weapons = sheet.keys.find((field) => field.key === "weapon")?.choices ?? [];
  return weapons.find((name) => /pistol/.test(String(name))) ?? weapons[0];
}

async function download() {
  const response = await request("draft/file");
  const name = response.headers.get("content-disposition")?.match(/filename="(.*)"/)?.[1];
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
