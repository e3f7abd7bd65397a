// What is laid over the map for a while: rays, a path, reach, chances and shots.

import { svg } from "../dom.js";
import { chance, percent } from "../words.js";
import { line } from "./plane.js";
import { caption } from "./scenery.js";

/** @typedef {import("./plane.js").Plane} Plane */

/** From no chance to certainty. They differ in lightness too. */
export const HEAT = ["#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725"];

/** What becomes of a ray: clear, hidden, slowed or stopped. @param {Ray} ray */
export const fate = (ray) => (ray.shots !== "pass" ? ray.shots : ray.hidden ? "hidden" : "clear");

/** @param {Target} target @param {Point} from @param {Point} to */
export function rays(target, from, to) {
  const order = ["stopped", "slowed", "hidden", "clear"];
  const sorted = [...target.rays].sort((a, b) => order.indexOf(fate(a)) - order.indexOf(fate(b)));
  return [
    sorted.map((ray) => svg("path", { class: `ray ${fate(ray)}`, d: line([ray.start, ray.end]) })),
    sorted.length
      ? caption([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], target.separation, "raised")
      : svg("path", { class: "ray clear", d: line([from, to]) }),
  ];
}

/** @param {Plane} plane @param {Point} place @param {Way | null} way @param {Point[]} waypoints */
export function route(plane, place, way, waypoints = []) {
  const state = !way ? "" : way.moves.length ? "open" : "barred";
  return [
    way?.spots.length ? svg("path", { class: `route ${state}`, d: line(way.spots) }) : null,
    waypoints.map((one) =>
      svg("path", { class: "destination waypoint", d: plane.outline(one, plane.cell / 2) }),
    ),
    svg("path", { class: `destination ${state}`, d: plane.outline(place) }),
    way && caption(plane.placeToMetres(place), way.cost || "no way", "raised"),
  ];
}

/** @param {Plane} plane @param {Point[]} places */
export function reach(plane, places) {
  if (plane.grid === "none")
    return svg("path", {
      class: "reach-dots",
      d: places.map((place) => `${line([place])}h0`).join(""),
    });
  return svg("path", {
    class: "reach",
    d: places.map((place) => plane.outline(place, plane.cell * 0.92)).join(""),
  });
}

/** @param {Plane} plane @param {Heatmap} heatmap */
export function heat(plane, { places, step_m }) {
  const shades = HEAT.map(() => /** @type {string[]} */ ([]));
  const scored = places.flatMap(({ at, hit }) => (hit && hit !== "0" ? [{ at, hit }] : []));
  for (const { at, hit } of scored) {
    shades[Math.min(Math.floor(chance(hit) * HEAT.length), HEAT.length - 1)].push(
      plane.outline(at, step_m),
    );
  }
  const figure = (/** @type {string} */ hit) => percent(hit).replace(/\.\d%$|%$/, "");
  const written = (/** @type {{at: Point, hit: string}} */ { at, hit }) =>
    svg(
      "text",
      { transform: `translate(${plane.placeToMetres(at)}) scale(${step_m / 36})`, y: 4 },
      figure(hit),
    );
  return [
    shades.map((cells, shade) =>
      svg("path", { class: "heat", fill: HEAT[shade], d: cells.join("") }),
    ),
    scored.length <= 1500 &&
      svg("g", { class: "heat-figures", style: { "--step": step_m } }, scored.map(written)),
  ];
}

/** A shot that shows for a moment. @param {Point | undefined} from @param {Point} to @param {boolean} hit */
export function tracer(from, to, hit) {
  const shot = svg(
    "g",
    { class: "tracer", onanimationend: () => shot.remove() },
    from && svg("path", { d: line([from, to]) }),
    hit && svg("g", { transform: `translate(${to})` }, svg("circle", { r: 30 })),
  );
  return shot;
}

/** @param {View["markers"]} markers */
export const circles = (markers) =>
  markers.map(({ label, centre: [cx, cy], radius }) => [
    svg("circle", { class: "marker", cx, cy, r: radius }),
    caption([cx, cy - radius], label, "raised"),
  ]);

/**
 * The ground that an action is aimed at, and each fighter's chance of being hit.
 * @param {Preview} preview @param {(name: string) => Point | undefined} spotOf
 */
export function danger({ area, odds }, spotOf) {
  if (!area) return [];
  const [cx, cy] = area.centre;
  const chances = Object.entries(odds?.targets ?? {}).map(([name, { hit }]) => {
    const spot = spotOf(name);
    return spot && hit !== "0" && caption(spot, percent(hit), "at-risk");
  });
  return [svg("circle", { class: "marker aimed", cx, cy, r: area.radius }), chances];
}
