// One simulated fight, shown on the board an action at a time.

import { amend, button, byId, fill, html, live } from "../dom.js";
import { roster } from "../roster.js";
import { reported } from "../server.js";
import { chips } from "./form.js";

const FRAME_MS = 1100;
const MOST_TOLD = 6;

export class Watch {
  #at = 0;
  #timer = 0;

  /** @param {import("./prepare.js").Prepare} prepare @param {Frame[]} frames @param {() => unknown} onclose */
  constructor(prepare, frames, onclose) {
    this.prepare = prepare;
    this.frames = frames;
    this.onclose = onclose;
    const nothing = () => {};
    prepare.board.gestures = {
      ...{ grabs: () => false, key: () => false },
      ...{ drag: nothing, tap: nothing, hover: nothing, step: nothing },
    };
    prepare.tools.clear();
    this.#go(0, true);
  }

  close() {
    clearTimeout(this.#timer);
  }

  /** @param {number} to @param {boolean} playing */
  #go(to, playing) {
    const last = this.frames.length - 1;
    this.#at = Math.max(0, Math.min(to, last));
    playing &&= this.#at < last;
    clearTimeout(this.#timer);
    if (playing) this.#timer = setTimeout(() => this.#go(this.#at + 1, true), FRAME_MS);
    const { view } = this.frames[this.#at];
    reported(this.prepare.draw(view));
    const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Moment" });
    slider.value = String(this.#at);
    const seek = () => this.#go(Number(live(slider).value), false);
    amend(slider, { oninput: seek, onchange: seek });
    fill(
      byId("strip"),
      html(
        "div",
        { class: "watch" },
        chips(
          button(
            playing ? "Pause" : "Play",
            () => this.#go(this.#at === last ? 0 : this.#at, !playing),
            { "data-key": "play" },
          ),
          button("Earlier", () => this.#go(this.#at - 1, false), { disabled: this.#at === 0 }),
          button("Later", () => this.#go(this.#at + 1, false), { disabled: this.#at === last }),
          button("Stop watching", this.onclose),
        ),
        slider,
        html("b", {}, `Round ${Math.max(view.situation.round, 1)}`),
      ),
    );
    const told = this.frames.slice(Math.max(this.#at - MOST_TOLD + 1, 0), this.#at + 1).reverse();
    fill(
      byId("act"),
      html("h2", {}, "A typical fight"),
      told.map(({ lines }) =>
        html(
          "div",
          { class: "told" },
          lines.map((line) => html("p", {}, line)),
        ),
      ),
    );
    byId("act").scrollTop = 0;
    fill(byId("fighters"), roster(view.situation, { selected: null, choose() {} }));
  }
}
