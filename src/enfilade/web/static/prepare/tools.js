// The board's gestures while preparing: placing fighters, drawing walls and zones, and erasing.

import { route } from "../board/overlays.js";
import { boxRound, gap, gapToWall, line } from "../board/plane.js";
import { zoneShape } from "../board/scenery.js";
import { button, fill, html, keep, select, svg } from "../dom.js";
import { label } from "../words.js";
import { fighterIn, listOf, put } from "./document.js";

const LOW_WALL_METRES = 1.1;
const ERASER_PIXELS = 12;
const TOOLS = {
  move: "Drag a fighter to move it, or click it to edit it.",
  fighter: "Click to add a fighter, like the last one on its side.",
  wall: "Drag, or click each corner in turn. Escape ends the wall.",
  "low wall": "Drag, or click each corner in turn. It is 1.1 m high.",
  door: "Drag, or click each end. On a wall, it cuts its own gap.",
  zone: "Drag from the middle of smoke or dark, or across difficult ground.",
  erase: "Click a fighter, a wall or a zone.",
};

/** @implements {Gestures} */
export class Tools {
  /** @type {keyof typeof TOOLS} */
  #tool = "move";
  /** What is drawn or placed. */
  #with = { material: "concrete", zone: "smoke", side: "blue" };
  /** The first of two clicks. @type {Point | null} */
  #anchor = null;
  element = keep(html("div", { class: "tools" }));

  /** @param {import("./prepare.js").Prepare} prepare */
  constructor(prepare) {
    this.prepare = prepare;
    this.board = prepare.board;
  }

  show() {
    const { sheet } = this.prepare.draft;
    const tool = this.#tool;
    const picker = (
      /** @type {"material" | "zone" | "side"} */ key,
      /** @type {string[]} */ choices,
    ) =>
      select(
        label(key),
        choices.map((one) => [one, one]),
        this.#with[key],
        (value) => (this.#with[key] = value),
      );
    const sides = [...new Set([...this.prepare.sides(), "blue", "red"])];
    if (!sides.includes(this.#with.side)) this.#with.side = sides[0];
    const take = (/** @type {any} */ name) => {
      this.#tool = name;
      this.#with.material = name === "door" ? "wood" : this.#with.material;
      this.clear();
      this.show();
    };
    fill(
      this.element,
      html(
        "div",
        { class: "chips" },
        Object.keys(TOOLS).map((name) =>
          button(label(name), () => take(name), { "aria-pressed": String(name === tool) }),
        ),
      ),
      tool === "fighter"
        ? picker("side", sides)
        : tool === "zone"
          ? picker("zone", ["smoke", "dark", "difficult"])
          : this.#draws() && picker("material", sheet.materials),
      html("p", { class: "hint" }, TOOLS[tool]),
    );
  }

  clear() {
    this.#anchor = null;
    this.board.clear("route");
  }

  /** @param {string | null} name */
  grabs(name) {
    return this.board.placed && (this.#draws() || name !== null);
  }

  /** @param {string | null} name @param {Point} from @param {Point} to @param {boolean} done */
  drag(name, from, to, done) {
    if (this.#draws()) return done ? this.#draw(from, to, false) : this.#sketch(from, to);
    const place = this.board.plane.placeAt(to);
    if (!done) return fill(this.board.layers.route, route(this.board.plane, place, null));
    this.clear();
    if (name !== null) this.prepare.alter((data) => put(fighterIn(data, name), ["at"], place));
  }

  /** @param {string | null} name @param {Point} spot */
  tap(name, spot) {
    if (this.#tool === "erase") return this.#erase(name, spot);
    if (this.#draws() && this.board.placed) {
      if (this.#anchor) return this.#draw(this.#anchor, spot, this.#tool.endsWith("wall"));
      this.#anchor = spot;
      this.#sketch(spot, spot);
    } else if (name !== null) this.prepare.edit(name);
    else if (this.#tool === "fighter")
      this.prepare.addFighter(this.#with.side, this.board.plane.placeAt(spot));
  }

  /** @param {string | null} _ @param {Point} spot */
  hover(_, spot) {
    if (this.#draws()) this.#sketch(this.#anchor ?? spot, spot);
  }

  /** @param {Point} spot */
  step(spot) {
    if (this.#draws()) this.hover(null, spot);
    else
      fill(this.board.layers.route, route(this.board.plane, this.board.plane.placeAt(spot), null));
  }

  /** @param {string} key @param {Point} cursor */
  key(key, cursor) {
    const there = Object.entries(this.board.tokens).find(
      ([, token]) => gap(token.centre, cursor) < this.board.plane.cell / 2,
    );
    if (key === "enter") this.tap(there?.[0] ?? null, cursor);
    return key === "enter";
  }

  #draws() {
    return ["wall", "low wall", "door", "zone"].includes(this.#tool);
  }

  /** The zone that two spots give, in the encounter's coordinates. @param {Point} a @param {Point} b */
  #zone(a, b) {
    const { plane } = this.board;
    const [from, to] = [a, b].map((spot) => plane.pointToMetres(plane.cornerAt(spot)));
    const kind = this.#with.zone;
    if (kind !== "difficult")
      return { kind, points: [plane.cornerAt(a)], radius: Number(gap(from, to).toFixed(2)) };
    /** @type {Point[]} */
    const corners = [from, [to[0], from[1]], to, [from[0], to[1]]];
    return { kind, points: corners.map((corner) => plane.cornerAt(corner)), radius: null };
  }

  /** @param {Point} from @param {Point} to */
  #sketch(from, to) {
    const { plane, layers } = this.board;
    const zone = this.#tool === "zone" && from !== to && this.#zone(from, to);
    const ends = [from, to].map((spot) => plane.pointToMetres(plane.cornerAt(spot)));
    fill(
      layers.route,
      zone
        ? zoneShape({ ...zone, points: zone.points.map((point) => plane.pointToMetres(point)) })
        : svg("path", { class: "sketch", d: line(ends) }),
    );
  }

  /** @param {Point} a @param {Point} b @param {boolean} goOn whether the next wall begins at this one's end */
  #draw(a, b, goOn) {
    const [from, to] = [this.board.plane.cornerAt(a), this.board.plane.cornerAt(b)];
    this.clear();
    if (String(from) === String(to)) return;
    if (goOn) this.#anchor = b;
    if (this.#tool === "zone") {
      const { kind, points, radius } = this.#zone(a, b);
      return void this.prepare.alter((data) =>
        listOf(data, "zones").push(
          radius === null ? { kind, points } : { kind, centre: points[0], radius },
        ),
      );
    }
    const { material } = this.#with;
    const extra =
      this.#tool === "door"
        ? { door: "closed" }
        : this.#tool === "low wall"
          ? { height: LOW_WALL_METRES }
          : {};
    this.prepare.alter((data) => {
      const walls = listOf(data, "walls").flatMap((wall) => cut(wall, from, to));
      put(data, ["map", "walls"], [...walls, { from, to, material, ...extra }]);
    });
  }

  /** @param {string | null} name @param {Point} spot */
  #erase(name, spot) {
    if (name !== null) return void this.prepare.removeFighter(name);
    const { scenery, camera, plane } = this.board;
    const gaps = scenery.walls.map((wall) => gapToWall(spot, wall));
    const nearest = gaps.reduce((best, one, index) => (one < gaps[best] ? index : best), 0);
    const zone = scenery.zones.findLastIndex(({ points, radius }) => {
      const [left, top, right, bottom] = boxRound(points, radius ?? 0);
      return left <= spot[0] && spot[0] <= right && top <= spot[1] && spot[1] <= bottom;
    });
    const onWall = gaps[nearest] <= Math.max(ERASER_PIXELS / camera.zoom, plane.cell * 0.51);
    if (onWall || zone >= 0)
      this.prepare.alter((data) =>
        listOf(data, onWall ? "walls" : "zones").splice(onWall ? nearest : zone, 1),
      );
  }
}

/** What is left of a wall when another is drawn along it. @param {Data} wall @param {Point} a @param {Point} b @returns {Data[]} */
function cut(wall, a, b) {
  const { from, to } = wall;
  if (!from || !to) return [wall];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const square = dx * dx + dy * dy;
  const inLine = [a, b].every(
    ([x, y]) => Math.abs((x - from[0]) * dy - (y - from[1]) * dx) < 1e-3 * Math.sqrt(square),
  );
  const along = (/** @type {Point} */ [x, y]) => ((x - from[0]) * dx + (y - from[1]) * dy) / square;
  const [first, last] = along(a) < along(b) ? [a, b] : [b, a];
  if (!inLine || along(last) <= 0 || along(first) >= 1) return [wall];
  return [
    ...(along(first) > 0 ? [{ ...wall, to: first }] : []),
    ...(along(last) < 1 ? [{ ...wall, from: last }] : []),
  ];
}
