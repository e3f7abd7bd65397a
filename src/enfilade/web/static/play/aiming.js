// Whom the selected fighter is pointing at: the rays on the map, and the card in the panel.

import { rays } from "../board/overlays.js";
import { awaited, button, fill, html, keep } from "../dom.js";
import { Latest, get } from "../server.js";
import { badge } from "../sides.js";
import { sentence } from "../words.js";
import { targetCard } from "./target.js";

export class Aiming {
  /** @type {string | null} */
  target = null;
  /** Whether the target was clicked, so that passing over another leaves it. */
  pinned = false;
  /** What can be done about the target, apart from attacks. @type {string[]} */
  verbs = [];

  #latest = new Latest();
  #enemies = keep(html("div"));
  #card = awaited("target");
  elements = [this.#enemies, this.#card.element];

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.play = play;
  }

  /** @param {string | null} name @param {boolean} pinned @returns {void} */
  at(name, pinned) {
    this.pinned = pinned;
    if (name === this.target) return this.#reveal();
    this.target = name;
    this.refresh(true);
  }

  /** Draw it all again, for the present view and selection. @returns {void} */
  refresh(chosen = false) {
    const { play } = this;
    const { board, selected } = play;
    const { fighters, over } = play.view.situation;
    const enemies = over ? [] : play.enemies();
    if (over || this.target === null || !play.enemies(true).includes(this.target)) {
      this.target = enemies.length === 1 ? enemies[0] : null;
      this.pinned = false;
    }
    const { target } = this;
    this.verbs = [];
    board.counters.mark({ selected, aimed: target });
    board.clear("rays");
    play.heatmap.refresh();
    const chips = enemies.map((one) =>
      button([badge(fighters[one].side), one], () => this.at(one, true), {
        "aria-pressed": String(one === target),
        "data-key": `aim ${one}`,
      }),
    );
    fill(
      this.#enemies,
      !over && [html("h2", {}, "Targets"), html("div", { class: "chips targets" }, chips)],
    );
    if (target !== null && selected !== null) return this.#ask(selected, target, chosen);
    this.stop();
    const hint = chips.length
      ? "Point at an enemy for the line of fire and the odds."
      : "No enemy is in sight.";
    this.#card.show(
      !over &&
        html(
          "p",
          { class: "hint" },
          hint,
          board.placed && " To move, drag a fighter or choose a place.",
        ),
    );
  }

  /** @param {number} milliseconds */
  pause(milliseconds) {
    this.#card.pause(milliseconds);
  }

  stop() {
    this.#latest.cancel();
  }

  /** On a phone the odds of a chosen target would be below the fold. */
  #reveal() {
    if (this.pinned)
      this.#card.element.querySelector(".attack summary")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} shooter @param {string} target @param {boolean} chosen just now */
  #ask(shooter, target, chosen) {
    const { board } = this.play;
    this.#card.wait();
    this.#latest.ask(
      () => get("target", { shooter, target }),
      (/** @type {Target} */ answer) => {
        const [from, to] = [board.spotOf(shooter), board.spotOf(target)];
        if (from && to) fill(board.layers.rays, rays(answer, from, to));
        this.verbs = answer.others.map((other) => other.verb);
        this.#card.show(targetCard(this.play, target, answer));
        if (chosen) this.#reveal();
      },
      (failure) =>
        failure.status &&
        this.#card.show(html("p", { class: "refusal" }, sentence(failure.message))),
    );
  }
}
