// Is this fair? The answer fills in as fights finish, for as long as the page goes on asking.

import { button, fill, html, keep, svg } from "../dom.js";
import { field, grid, input } from "../fields.js";
import { Failure, reported, send } from "../server.js";
import { badge, lookOf } from "../sides.js";
import { percent, sentence } from "../words.js";
import { setCount } from "./cast.js";
import { valueAt } from "./document.js";
import { chips, form, hint } from "./form.js";
import { Watch } from "./watch.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */
/** @typedef {{fighter: string, side: string, target: number}} Wish */

export class Fairness {
  element = keep(html("div", { class: "fairness" }));
  /** @type {Watch | null} */
  watching = null;
  /** @type {Weighing | null} */
  #weighing = null;
  /** @type {(Counting & Wish) | null} */
  #counting = null;
  /** The run that is being asked about. */
  #run = "";
  #refusal = "";

  /** @param {Prepare} prepare */
  constructor(prepare) {
    this.prepare = prepare;
    this.#show();
  }

  /** The draft is another now. */
  forget() {
    this.watching?.close();
    [this.watching, this.#weighing, this.#counting] = [null, null, null];
    [this.#run, this.#refusal] = ["", ""];
    this.#show();
  }

  stopWatching() {
    if (!this.watching) return;
    this.watching.close();
    this.watching = null;
    this.#show();
    reported(this.prepare.show()).then(() => this.element.scrollIntoView({ block: "nearest" }));
  }

  /** @param {string} path @param {Data} body @param {(answer: any) => void} use */
  async #follow(path, body, use) {
    if (!(await this.prepare.settled())) return;
    const run = crypto.getRandomValues(new Uint32Array(2)).join("-");
    [this.#run, this.#refusal] = [run, ""];
    use(null);
    this.#show();
    for (let first = true; this.#run === run; first = false) {
      try {
        const answer = await send(path, { ...body, run, version: this.prepare.draft.version });
        if (this.#run !== run) return;
        use(answer);
        if (answer.done) this.#run = "";
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (this.#run === run) [this.#run, this.#refusal] = ["", error.message];
      }
      this.#show();
      if (first) this.element.scrollIntoView({ block: "nearest" });
    }
  }

  #weigh() {
    return this.#follow("draft/weighings", {}, (answer) => {
      [this.#weighing, this.#counting] = [answer, null];
    });
  }

  #askCount() {
    const { document, entries } = this.prepare.draft;
    const sides = this.prepare.sides();
    /** @type {Data[]} */
    const fighters = document.fighters;
    const likeliest = fighters.findLast((one) => valueAt(one, "count")) ?? fighters.at(-1);
    const names = fighters.map((one) => valueAt(one, "name").trim());
    const enemy =
      this.prepare.draft.view.situation.fighters[Object.keys(entries).at(-1) ?? ""].side;
    const required = true;
    const all = [
      input(
        field("fighter", "choice", { choices: names, required, label: "How many of" }),
        valueAt(likeliest, "name").trim(),
      ),
      input(
        field("side", "choice", { choices: sides, required, label: "So that this side" }),
        sides.find((side) => side !== (valueAt(likeliest, "side") ?? enemy)),
      ),
      input(
        field("target", "number", { least: 1, most: 99, required, label: "Wins, in percent" }),
        70,
      ),
    ];
    const find = () => {
      const [fighter, side, target] = all.map((one) => one.read());
      const wish = { fighter, side, target: target / 100 };
      this.#follow("draft/counts", wish, (answer) => {
        [this.#weighing, this.#counting] = [null, answer && { ...answer, ...wish }];
      });
      return true;
    };
    form("How many?", grid(all), find, {}, "Find the count");
  }

  /** @param {number} seed @param {number} fight */
  async #watch(seed, fight) {
    const { version } = this.prepare.draft;
    this.#run = "";
    this.#show();
    /** @type {{frames: Frame[]} | null} */
    const answer = await reported(send("draft/replays", { seed, fight, version }));
    if (!answer || version !== this.prepare.draft.version || !this.#weighing) return;
    this.watching?.close();
    this.watching = new Watch(this.prepare, answer.frames, () => this.stopWatching());
    this.#show();
  }

  #show() {
    const [weighing, counting, running] = [this.#weighing, this.#counting, this.#run !== ""];
    const { board, draft } = this.prepare;
    const { seed = 0, typical } = weighing?.simulation ?? {};
    fill(
      this.element,
      chips(
        button("Is this fair?", () => this.#weigh()),
        button("How many?", () =>
          draft.document.fighters?.length ? this.#askCount() : this.#weigh(),
        ),
        running && button("Stop", () => ((this.#run = ""), this.#show())),
      ),
      html(
        "div",
        { class: "verdict", "aria-live": running ? "off" : "polite" },
        this.#refusal && html("p", { class: "refusal" }, sentence(this.#refusal)),
        weighing && verdict(weighing),
        counting && counts(counting, (count) => this.#takeCount(counting.fighter, count)),
        running && html("p", { class: "working" }, "Fighting it out…"),
        typical && chips(button("Watch a typical fight", () => this.#watch(seed, typical))),
      ),
    );
    fill(board.layers.heat, !this.watching && weighing && falls(weighing, board.plane.cell));
  }

  /** @param {string} name @param {number} count */
  #takeCount(name, count) {
    this.prepare.alter((data) => {
      const entry = data.fighters.find(
        (/** @type {Data} */ one) => valueAt(one, "name").trim() === name,
      );
      setCount(entry, count === 1 && !valueAt(entry, "count") ? null : count);
    });
  }
}

/** @param {Child} words @param {Child} figure */
const row = (words, figure) => html("li", {}, html("span", {}, words), html("b", {}, figure));

/** @param {Interval} chance */
const interval = ({ low, high }) =>
  html("small", { class: "hint" }, `${percent(low)} to ${percent(high)}`);

/** @param {number} fights */
const counted = (fights) => `${fights.toLocaleString("en")} fight${fights === 1 ? "" : "s"}`;

/** @param {Weighing} weighing */
function verdict({ simulation, verdicts: [lead, ...rest], endings, falls }) {
  if (!simulation.fights) return html("h3", {}, sentence(lead));
  const { fights, chances, draws } = simulation;
  const sides = Object.entries(chances);
  const bars = sides.map(([side, { value }]) =>
    html("i", { style: { width: `${value * 100}%`, background: lookOf(side).colour } }),
  );
  return [
    html("h3", {}, sentence(lead)),
    html("div", { class: "split" }, bars),
    html(
      "ul",
      { class: "lines" },
      sides.map(([side, chance]) =>
        row([badge(side), ` ${side} wins `, interval(chance)], percent(chance.value)),
      ),
      draws > 0 && row("Draws", percent(draws / fights)),
    ),
    html("h4", {}, "How they ended"),
    html(
      "ul",
      { class: "lines endings" },
      endings.map((one) =>
        row(
          [one.side !== null && [badge(one.side), " "], sentence(one.words)],
          percent(one.fights / fights),
        ),
      ),
    ),
    rest.map((text) => html("p", {}, sentence(text))),
    hint(
      `Sampled from ${counted(fights)}, with 95% intervals.`,
      falls.length > 0 &&
        " The spots on the map are where people fell: the larger, the more often.",
    ),
  ];
}

/** @param {Weighing} weighing @param {number} cell */
function falls({ falls }, cell) {
  const most = Math.max(...falls.map((fall) => fall.count));
  return falls.map(({ side, centre: [cx, cy], count }) =>
    svg("circle", {
      ...{ class: "fall", cx, cy, r: cell * (0.15 + 0.85 * Math.sqrt(count / most)) },
      style: { "--side": lookOf(side).colour },
    }),
  );
}

/** @param {Counting & Wish} counting @param {(count: number) => unknown} take */
function counts({ fighter, side, target, count, reached, rows, fights, done }, take) {
  const wish = `${side} ${Math.round(target * 100)}%`;
  const best = rows.find((one) => one.count === count)?.chance;
  const vague = best && (best.high - best.low > 0.3 || !(done || reached));
  return [
    html(
      "h3",
      {},
      vague
        ? "Too few fights to tell."
        : reached
          ? `${count} × ${fighter} gives about ${wish}.`
          : `No count gives ${wish}; ${count} × ${fighter} is nearest.`,
    ),
    html(
      "ul",
      { class: "lines counts" },
      rows.map((one) =>
        row([`${one.count} × ${fighter} `, interval(one.chance)], percent(one.chance.value)),
      ),
    ),
    hint(
      `The chance that ${side} wins, with 95% intervals. At ${count}, it is from ${counted(fights)}.`,
    ),
    chips(button(`Make it ${count}`, () => take(count), { class: vague ? null : "primary" })),
  ];
}
