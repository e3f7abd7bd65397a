// The board's gestures while preparing: placing fighters, drawing on the map, and erasing.

import { route } from "../board/overlays.js";
import { gap, gapToWall, line } from "../board/plane.js";
import { zoneShape } from "../board/scenery.js";
import { button, fill, html, keep, select, svg } from "../dom.js";
import { label } from "../words.js";
import { addFighter, edit, moveFighter, removeFighter } from "./cast.js";
import { freeName, listOf, put } from "./document.js";
import { chips, hint } from "./form.js";
import { lineUp, tidy } from "./ground.js";
import { editPlace } from "./story.js";
import { cut, editWall, placed } from "./walls.js";

const LOW_WALL_METRES = 1.1;
const NEAR_PIXELS = 12;
const AREA = "Drag from the middle of a round one, or across a box.";
const TOOLS = {
  move: "Drag a fighter to move it. Click a fighter, a wall or a place to edit it.",
  fighter: "Click to add a fighter, like the last one on its side.",
  wall: "Drag, or click each corner in turn. Escape ends the wall.",
  "low wall": "Drag, or click each corner in turn. It is 1.1 m high.",
  door: "Drag, or click each end. On a wall, it cuts its own gap.",
  zone: "Drag from the middle of smoke or dark, or across difficult ground.",
  place: `Somewhere for objectives and orders to name. ${AREA}`,
  exit: `A place from which fighters can leave. ${AREA}`,
  erase: "Click a fighter, a wall, a zone or a place.",
  "line up": "",
};
const LINING_UP = {
  square: "squares: drag along them on the picture, from one corner of its grid to another.",
  hex: "hexes: drag along a row on the picture, from the middle of one hex to that of another.",
  none: "metres: drag along something of that length on the picture.",
};
/** @typedef {keyof typeof TOOLS} Tool */

/** @implements {Gestures} */
export class Tools {
  /** @type {Tool} */
  #tool = "move";
  /** What each tool draws or places. @type {Partial<Record<Tool, string>>} */
  #with = {
    ...{ fighter: "blue", wall: "concrete", "low wall": "concrete", door: "wood" },
    ...{ zone: "smoke", place: "round", exit: "round", "line up": "5" },
  };
  /** The first of two clicks. @type {Point | null} */
  #anchor = null;
  element = keep(html("div", { class: "tools" }));

  /** @param {import("./prepare.js").Prepare} prepare */
  constructor(prepare) {
    this.prepare = prepare;
    this.board = prepare.board;
  }

  /** @param {Tool} tool */
  take(tool) {
    this.#tool = tool;
    this.clear();
    this.show();
  }

  show() {
    const { scenery } = this.board;
    const all = /** @type {Tool[]} */ (Object.keys(TOOLS));
    const offered = all.filter((tool) => tool !== "line up" || scenery.picture);
    if (!offered.includes(this.#tool)) this.#tool = "move";
    const tool = this.#tool;
    const [what, choices] = this.#choices();
    if (what && !choices.includes(this.#with[tool] ?? "")) this.#with[tool] = choices[0];
    const grid = /** @type {keyof typeof LINING_UP} */ (scenery.grid);
    fill(
      this.element,
      chips(
        offered.map((name) =>
          button(label(name), () => this.take(name), { "aria-pressed": String(name === tool) }),
        ),
      ),
      what &&
        select(
          what,
          choices.map((one) => [one, one]),
          this.#with[tool] ?? "",
          (value) => ((this.#with[tool] = value), this.show()),
        ),
      hint(TOOLS[tool] || `${this.#with[tool]} ${LINING_UP[grid]}`),
    );
  }

  /** The tool's menu: its name and its values. @returns {[string, string[]]} */
  #choices() {
    const tool = this.#tool;
    if (tool === "fighter") return ["Side", [...new Set([...this.prepare.sides(), "blue", "red"])]];
    if (tool === "zone") return ["Zone", ["smoke", "dark", "difficult"]];
    if (tool === "line up") return ["Apart", Array.from({ length: 60 }, (_, i) => `${i + 1}`)];
    if (this.#drawsArea()) return ["Shape", ["round", "box"]];
    return this.#draws() ? ["Material", this.prepare.draft.sheet.materials] : ["", []];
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
    if (name !== null) moveFighter(this.prepare, name, place);
  }

  /** @param {string | null} name @param {Point} spot */
  tap(name, spot) {
    if (this.#tool === "erase") return this.#erase(name, spot);
    if (this.#draws() && this.board.placed) {
      if (this.#anchor) return this.#draw(this.#anchor, spot, this.#tool.endsWith("wall"));
      this.#anchor = spot;
      this.#sketch(spot, spot);
    } else if (name !== null) edit(this.prepare, name);
    else if (this.#tool === "fighter")
      addFighter(this.prepare, this.#with.fighter ?? "", this.board.plane.placeAt(spot));
    else this.#open(spot);
  }

  /** @param {Point} spot */
  async #open(spot) {
    await this.prepare.settled();
    const { wall, place } = this.#under(spot, NEAR_PIXELS / this.board.camera.zoom);
    if (wall >= 0) editWall(this.prepare, wall);
    else if (place) editPlace(this.prepare, place.name);
  }

  /** The numbers of the wall and the zone at a spot, or −1; and the place. @param {Point} spot @param {number} near */
  #under(spot, near) {
    const { walls, zones, places } = this.board.scenery;
    const gaps = walls.map((wall) => gapToWall(spot, wall));
    const nearest = gaps.reduce((best, one, index) => (one < gaps[best] ? index : best), 0);
    return {
      wall: gaps[nearest] <= near ? nearest : -1,
      zone: zones.findLastIndex((one) => holds(one, spot)),
      place: places.findLast((one) => holds(one, spot)),
    };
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
    return !["move", "fighter", "erase"].includes(this.#tool);
  }

  #drawsArea() {
    return ["zone", "place", "exit"].includes(this.#tool);
  }

  /** How near a wall a spot must be to mean it: half the step between corners. */
  #reach() {
    const { grid, cell } = this.board.plane;
    return grid === "none" ? 0.25 : grid === "hex" ? cell / 6 : cell / 2;
  }

  /** The area that two spots give, as a file has it; null if it is empty. @param {Point} a @param {Point} b */
  #area(a, b) {
    const { plane } = this.board;
    const [from, to] = [a, b].map((spot) => plane.pointToMetres(plane.cornerAt(spot)));
    const radius = Number(gap(from, to).toFixed(2));
    if (!["difficult", "box"].includes(this.#with[this.#tool] ?? ""))
      return radius ? { centre: plane.cornerAt(a), radius } : null;
    /** @type {Point[]} */
    const corners = [from, [to[0], from[1]], to, [from[0], to[1]]];
    const flat = from[0] === to[0] || from[1] === to[1];
    return flat ? null : { points: corners.map((corner) => plane.cornerAt(corner)) };
  }

  /** @param {Point} start @param {Point} end */
  #wall(start, end) {
    const { plane, scenery, camera } = this.board;
    const slack = this.#tool === "door" ? NEAR_PIXELS / camera.zoom : 0;
    return placed(plane, scenery.walls, { start, end }, Math.max(this.#reach(), slack));
  }

  /** @param {Point} from @param {Point} to */
  #sketch(from, to) {
    const { plane, layers } = this.board;
    const area = this.#drawsArea() && this.#area(from, to);
    const ends = this.#tool === "line up" ? [from, to] : Object.values(this.#wall(from, to));
    fill(
      layers.route,
      area
        ? zoneShape({
            kind: this.#tool === "zone" ? (this.#with.zone ?? "") : this.#tool,
            points: (area.points ?? [area.centre]).map((point) => plane.pointToMetres(point)),
            radius: area.radius ?? null,
          })
        : svg("path", { class: `sketch ${this.#tool === "line up" ? "fine" : ""}`, d: line(ends) }),
    );
  }

  /** @param {Point} a @param {Point} b @param {boolean} goOn whether the next wall begins at this one's end */
  #draw(a, b, goOn) {
    const { prepare } = this;
    const [tool, choice, { plane }] = [this.#tool, this.#with[this.#tool], this.board];
    this.clear();
    if (tool === "line up") return this.#lineUp(a, b, Number(choice));
    if (this.#drawsArea()) {
      const area = this.#area(a, b);
      if (!area) return;
      return void prepare.alter((data) => {
        if (tool === "zone") return void listOf(data, "zones").push({ kind: choice, ...area });
        const name = freeName(Object.keys(data.places ?? {}), label(tool));
        put(data, ["places", name], tool === "exit" ? { ...area, exit: true } : area);
      });
    }
    const drawn = this.#wall(a, b);
    const [from, to] = [drawn.start, drawn.end].map((end) => tidy(plane.metresToPoint(end)));
    if (String(from) === String(to)) return;
    if (goOn) this.#anchor = b;
    const extra =
      tool === "door" ? { door: "closed" } : tool === "low wall" ? { height: LOW_WALL_METRES } : {};
    prepare.alter((data) => {
      const walls = listOf(data, "walls").flatMap((w) => cut(plane, w, drawn, this.#reach() / 2));
      put(data, ["map", "walls"], [...walls, { from, to, material: choice, ...extra }]);
    });
  }

  /** @param {Point} a @param {Point} b @param {number} cells */
  #lineUp(a, b, cells) {
    const { scenery, camera, tokens } = this.board;
    if (gap(a, b) * camera.zoom < NEAR_PIXELS) return;
    const others = [
      ...Object.values(tokens).map((token) => token.centre),
      ...scenery.places.flatMap((place) => place.points),
    ];
    this.prepare.alter((data) => lineUp(data, scenery, others, a, b, cells));
  }

  /** @param {string | null} name @param {Point} spot */
  #erase(name, spot) {
    const { prepare } = this;
    if (name !== null) return void removeFighter(prepare, name, 1);
    const near = Math.max(NEAR_PIXELS / this.board.camera.zoom, this.board.plane.cell * 0.51);
    // What is under the spot is looked up when its turn comes: an earlier click may have erased it.
    prepare.alter((data) => {
      const { wall, zone, place } = this.#under(spot, near);
      if (wall >= 0) listOf(data, "walls").splice(wall, 1);
      else if (zone >= 0) listOf(data, "zones").splice(zone, 1);
      else if (place) put(data, ["places", place.name], null);
    });
  }
}

/** @param {{points: Point[], radius: number | null}} area @param {Point} spot */
function holds({ points, radius }, [x, y]) {
  if (radius !== null) return gap(points[0], [x, y]) <= radius;
  const crossings = points.filter(([ax, ay], index) => {
    const [bx, by] = points[(index + 1) % points.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}
