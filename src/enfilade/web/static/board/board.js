// The map and all that stands on it. Playing and preparing draw on the same board.

import { button, byId, fill, svg } from "../dom.js";
import { get, request } from "../server.js";
import { bandDiagram } from "./bands.js";
import { Camera } from "./camera.js";
import { keepCaptionsApart } from "./captions.js";
import { Counters } from "./counters.js";
import { fog } from "./fog.js";
import { listen } from "./gestures.js";
import { circles } from "./overlays.js";
import { Plane, boxRound } from "./plane.js";
import { ground, surroundings, wallShapes, zoneShape } from "./scenery.js";

const LAYERS = /** @type {const} */ ([
  "ground",
  "zones",
  "heat",
  "reach",
  "fog",
  "walls",
  "markers",
  "rays",
  "route",
  "aim",
  "shots",
  "counters",
]);
/** @typedef {(typeof LAYERS)[number]} Layer */

export class Board {
  element = byId("board");
  layers = /** @type {Record<Layer, SVGGElement>} */ (
    Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: `layer-${name}` })]))
  );
  counters = new Counters(this.layers.counters);
  /** @type {Scenery} */
  scenery = {
    grid: "none",
    hex_tops: "pointy",
    cell: 1,
    bounds: null,
    picture: null,
    picture_id: null,
    walls: [],
    zones: [],
    places: [],
  };
  plane = new Plane(this.scenery);
  /** @type {Record<string, Token>} */
  tokens = {};
  /** Whether the fighters have places. If not, the board is a diagram of bands. */
  placed = true;
  /** @type {Point} */
  cursor = [0, 0];
  /** @type {Gestures} */
  gestures = { grabs: () => false, drag() {}, tap() {}, hover() {}, step() {}, key: () => false };

  #mapId = "";
  /** @type {string | null} */
  #picture = null;
  /** @type {Map<string, string>} */
  #drawnFrom = new Map();
  /** @type {Box} */
  #extent = [0, 0, 30, 20];

  constructor() {
    const world = svg("g", { class: "world" }, Object.values(this.layers));
    this.element.append(world);
    this.camera = new Camera(this.element, world);
    listen(this);
    keepCaptionsApart(world);
    fill(
      byId("zoom"),
      button("+", () => this.camera.zoomBy(1.4), { "aria-label": "Zoom in" }),
      button("−", () => this.camera.zoomBy(1 / 1.4), { "aria-label": "Zoom out" }),
      button("Fit", () => this.camera.fit(), { title: "Show the whole map" }),
    );
  }

  /** Fetch a view's map if it is a new one. @param {View} view @param {boolean} draft */
  async load(view, draft) {
    if (view.map_id === this.#mapId) return;
    /** @type {Scenery} */
    const scenery = await get("map", { draft });
    if (scenery.picture_id !== this.scenery.picture_id) {
      const blob = scenery.picture_id && (await (await request(`picture?draft=${draft}`)).blob());
      if (this.#picture) URL.revokeObjectURL(this.#picture);
      this.#picture = blob ? URL.createObjectURL(blob) : null;
    }
    [this.scenery, this.plane, this.#mapId] = [scenery, new Plane(scenery), view.map_id];
  }

  /** Draw a view whose map is loaded. @param {View} view */
  show(view) {
    const { scenery, layers } = this;
    const { fighters, name } = view.situation;
    [this.tokens, this.placed] = [view.tokens, true];
    if (this.#isNew("frame", [name, scenery.bounds, scenery.picture])) {
      const spots = [
        ...Object.values(view.tokens).map((token) => token.centre),
        ...scenery.walls.flatMap((wall) => [wall.start, wall.end]),
        ...scenery.places.flatMap((place) => place.points),
      ];
      this.#extent = scenery.bounds ?? scenery.picture ?? boxRound(spots, 5);
      this.camera.frame(this.#extent);
    }
    const gone = new Set(view.gone);
    if (this.#isNew("ground", [this.#mapId, this.#extent]))
      fill(layers.ground, ground(scenery, this.plane, this.#extent, this.#picture));
    if (this.#isNew("walls", [this.#mapId, view.gone]))
      fill(layers.walls, wallShapes(scenery.walls, gone));
    if (this.#isNew("zones", [this.#mapId, view.zones]))
      fill(layers.zones, [...scenery.zones, ...view.zones].map(zoneShape));
    const eyes = watchers(view).map((one) => view.tokens[one].centre);
    if (this.#isNew("fog", [this.#mapId, view.gone, eyes])) {
      const standing = scenery.walls.filter((_, index) => !gone.has(index));
      fill(
        layers.fog,
        eyes.length > 0 && fog(eyes, standing, scenery.bounds ?? surroundings(this.#extent)),
      );
    }
    fill(layers.markers, scenery.places.map(zoneShape), circles(view.markers));
    this.element.classList.toggle("pictured", this.#picture !== null);
    this.counters.show(fighters, view.tokens, scenery.cell);
  }

  /** Draw a fight with no places, round one fighter. @param {View} view @param {string} centre @param {Band[]} bands */
  showBands(view, centre, bands) {
    const { rings, tokens, box } = bandDiagram(centre, bands);
    [this.tokens, this.placed] = [tokens, false];
    for (const layer of ["ground", "walls", "zones", "fog"]) this.#drawnFrom.delete(layer);
    this.clear("walls", "zones", "fog", "markers");
    fill(this.layers.ground, rings);
    if (this.#isNew("frame", box)) this.camera.frame(box);
    this.counters.show(view.situation.fighters, tokens, 1);
  }

  /** Frame the map anew when it is next shown. */
  reframe() {
    this.#drawnFrom.delete("frame");
  }

  /** @param {...Layer} layers */
  clear(...layers) {
    for (const layer of layers) this.layers[layer].replaceChildren();
  }

  /** @param {string | null} name */
  spotOf(name) {
    return name !== null && Object.hasOwn(this.tokens, name) ? this.tokens[name].centre : undefined;
  }

  /** Whether a part was last drawn from something else. @param {string} part @param {unknown} source */
  #isNew(part, source) {
    const [before, now] = [this.#drawnFrom.get(part), JSON.stringify(source)];
    this.#drawnFrom.set(part, now);
    return before !== now;
  }
}

/** @param {View} view */
export const hasPlaces = (view) => view.placed;

/** Whose eyes the viewer has: its side's and its allies', and no one's for the GM. @param {View} view */
function watchers({ situation: { fighters }, side, friends, tokens }) {
  const allied = (side !== null && friends[side]) || [];
  const own = Object.keys(tokens).filter((name) => allied.includes(fighters[name].side));
  const up = own.filter((name) => fighters[name].state === "up");
  return up.length ? up : own;
}
