// The board's gestures during a fight: choosing, pointing, and planning a move.

import { route } from "../board/overlays.js";
import { amend, awaited, button, fill, html } from "../dom.js";
import { Latest, get } from "../server.js";
import { moveOffer } from "./prompt.js";

/** @implements {Gestures} */
export class Moving {
  #offer = awaited("tray offer");
  element = amend(this.#offer.element, { role: "status" });
  #latest = new Latest();
  #asked = "";
  /** @type {Way | null} */
  #way = null;
  /** @type {Point[]} */
  #through = [];
  /** The spot that the offer is for. @type {Point | null} */
  #chosen = null;

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.play = play;
  }

  /** @param {string | null} name */
  grabs(name) {
    return name !== null && this.play.board.placed && this.play.commands(name);
  }

  /** @param {string | null} name @param {Point} _ @param {Point} to @param {boolean} done */
  drag(name, _, to, done) {
    if (name !== this.play.selected) this.play.select(name);
    this.#plan(to, done);
  }

  /** @param {string | null} name @param {Point} spot */
  tap(name, spot) {
    const { play } = this;
    const at = play.board.spotOf(name) ?? spot;
    if (name !== null && play.composer?.takeFighter(name)) return;
    if (play.board.placed && this.#fillForm(at)) return;
    if (name !== null) play.choose(name);
    else this.#plan(spot, true);
  }

  /** @param {string | null} name */
  hover(name) {
    if (name !== null && !this.play.aiming.pinned && this.play.enemies().includes(name))
      this.play.aiming.at(name, false);
  }

  /** @param {Point} spot */
  step(spot) {
    if (!this.#fillForm(spot)) this.#plan(spot, true);
  }

  /** @param {string} key */
  key(key) {
    const { play } = this;
    const after = (/** @type {string[]} */ names, /** @type {string | null} */ name) =>
      names[(names.indexOf(name ?? "") + 1) % names.length] ?? null;
    if (key === "enter" && this.#way?.moves.length) play.act(this.#way.moves[0].action);
    else if (key === "w") this.addWaypoint();
    else if (key === "t") play.aiming.at(after(play.enemies(), play.aiming.target), true);
    else if (key === "n")
      play.select(
        after(
          Object.keys(play.view.situation.fighters).filter((name) => play.commands(name)),
          play.selected,
        ),
      );
    else return false;
    return true;
  }

  get planning() {
    return this.#chosen !== null;
  }

  /** Plan the same move again, for the present view. */
  refresh() {
    const spot = this.#chosen;
    if (!spot) return;
    this.#asked = "";
    this.#plan(spot, true);
  }

  clear() {
    this.#latest.cancel();
    [this.#asked, this.#way, this.#chosen, this.#through] = ["", null, null, []];
    this.play.board.clear("route");
    this.#offer.show();
  }

  /** Keep the place that is on offer as a waypoint, and go on from it. */
  addWaypoint() {
    const { board } = this.play;
    if (!this.#chosen || !this.#way?.takes_waypoints) return;
    const place = board.plane.placeAt(this.#chosen);
    this.#through = [...this.#through, place];
    [this.#way, this.#chosen] = [null, null];
    this.#offer.show(
      html("span", {}, "Choose the next place."),
      button("×", () => this.clear(), { class: "quiet", "aria-label": "Cancel the move" }),
    );
  }

  /** @param {Point} spot */
  #fillForm(spot) {
    return this.play.composer?.takePlace(this.play.board.plane.placeAt(spot)) ?? false;
  }

  /** Show the way to a spot and, once it is `chosen`, the moves that take it. @param {Point} spot @param {boolean} chosen */
  #plan(spot, chosen) {
    const { play } = this;
    const { board, selected } = play;
    if (selected === null || !board.placed || !play.commands(selected)) return;
    const place = board.plane.placeAt(spot);
    const { at } = play.view.situation.fighters[selected];
    if (at === null || (String(place) === String(at) && !this.#through.length)) return this.clear();
    if (this.#asked === (this.#asked = `${place} ${chosen}`)) return;
    [board.cursor, this.#way] = [board.plane.placeToMetres(place), null];
    this.#chosen = chosen ? spot : null;
    if (chosen) this.#offer.wait();
    else this.#offer.show();
    this.#latest.ask(
      () =>
        get("way", {
          fighter: selected,
          x: place[0],
          y: place[1],
          through: this.#through.join(" "),
        }),
      (/** @type {Way} */ way) => {
        this.#way = way;
        fill(board.layers.route, route(board.plane, place, way, this.#through));
        if (chosen)
          this.#offer.show(moveOffer(play, selected, place, way, () => this.addWaypoint()));
      },
    );
  }
}
