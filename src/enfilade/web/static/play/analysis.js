// The slower questions: a heatmap over the map, and the solver's advice.

import { HEAT, heat } from "../board/overlays.js";
import { button, fill, html, keep, select } from "../dom.js";
import { Latest, send } from "../server.js";
import { chance, sentence, spoken, withoutActor } from "../words.js";

/** @typedef {import("./play.js").Play} Play */

export class HeatmapPicker {
  #mode = "";
  #asked = "";
  #latest = new Latest();
  #caption = html("p", { class: "legend", role: "status" });

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    /** @type {[string, string][]} */
    const modes = [
      ["", "No heatmap"],
      ["field", "Field of fire"],
      ["vantage", "Where to shoot from"],
      ["danger", "Danger"],
    ];
    const picker = select("Heatmap", modes, "", (mode) => {
      this.#mode = mode;
      this.refresh();
    });
    this.element = keep(html("div", { class: "tray" }, picker, this.#caption));
  }

  /** Ask again if the question has changed. */
  refresh() {
    const { board, selected, view } = this.play;
    const enemy = this.play.aiming.target ?? this.play.enemies()[0];
    const question =
      this.#mode === "field"
        ? { name: selected, other: enemy }
        : { name: enemy, other: selected, role: this.#mode === "vantage" ? "target" : "shooter" };
    const asked = this.#mode && JSON.stringify([view.version, question]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#latest.cancel();
    board.clear("heat");
    if (!this.#mode) return fill(this.#caption);
    if (!selected || !enemy) return fill(this.#caption, "A heatmap needs a known enemy.");
    fill(this.#caption, "Working it out…");
    this.#latest.ask(
      () => send("heatmap", question),
      (/** @type {Heatmap} */ map) => {
        fill(board.layers.heat, heat(board.plane, map));
        const scale = html(
          "span",
          { class: "scale" },
          "0",
          HEAT.map((colour) => html("i", { style: { background: colour } })),
          "100%",
        );
        fill(this.#caption, scale, `${map.actions.join("; ")}, with ${map.moving} at each place`);
      },
      (failure) => fill(this.#caption, sentence(failure.message)),
    );
  }

  stop() {
    this.#latest.cancel();
    this.#asked = "";
  }
}

/** @param {Play} play @param {{choices: {action: string, value: string | number}[], reason: string, method: string, playouts: number}} solution */
export function adviceCard(play, { choices, reason, method, playouts }) {
  const rows = choices.slice(0, 4).map(({ action, value }, index) =>
    html(
      "li",
      {},
      button(spoken(withoutActor(action)), () => play.act(action), {
        class: index ? "" : "primary",
      }),
      html("b", {}, (100 * (typeof value === "string" ? chance(value) : value)).toFixed(1)),
    ),
  );
  return html(
    "div",
    { class: "box" },
    html(
      "header",
      {},
      html("h3", {}, "Advice"),
      button("×", () => play.putAway(), { class: "quiet", "aria-label": "Close the advice" }),
    ),
    html("ul", { class: "lines advice" }, rows),
    html("p", { class: "hint" }, reason, " The score is the side’s advantage: 50 is level."),
    method === "sampled" &&
      html(
        "p",
        { class: "hint" },
        `Sampled from ${playouts} playouts, so close scores may be in either order.`,
      ),
  );
}
