// Drawing the ground, the grid, zones, walls and doors.

import { svg } from "../dom.js";
import { label } from "../words.js";
import { boxRound, line, rectangle } from "./plane.js";

/** @param {import("./plane.js").Plane} plane @param {number} pitch metres between lines */
function gridPattern(plane, pitch) {
  const [long, hex] = [pitch * Math.sqrt(3), plane.grid === "hex"];
  const [width, height] = !hex ? [pitch, pitch] : plane.pointy ? [pitch, long] : [long, pitch];
  /** @type {Point[]} */
  const cells = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
    plane.pointy ? [-1, 2] : [2, -1],
    plane.pointy ? [0, 2] : [2, 0],
  ];
  const d = hex ? cells.map((cell) => plane.outline(cell)).join("") : `M0 0H${pitch}V${pitch}H0z`;
  return svg(
    "pattern",
    { id: "grid", width, height, patternUnits: "userSpaceOnUse" },
    svg("path", { class: "grid", d }),
  );
}

/**
 * @param {Scenery} scenery @param {import("./plane.js").Plane} plane
 * @param {Box} extent @param {string | null} picture its URL
 */
export function ground(scenery, plane, extent, picture) {
  const span = Math.max(extent[2] - extent[0], extent[3] - extent[1]);
  const area = rectangle(scenery.bounds ?? surroundings(extent));
  const pitch =
    scenery.grid === "none"
      ? 5 * 10 ** Math.max(0, Math.floor(Math.log10(span / 20)))
      : scenery.cell;
  return [
    gridPattern(plane, pitch),
    svg("rect", { class: "ground", ...area }),
    picture &&
      scenery.picture &&
      svg("image", { href: picture, preserveAspectRatio: "none", ...rectangle(scenery.picture) }),
    !(picture && scenery.grid === "none") && svg("rect", { fill: "url(#grid)", ...area }),
  ];
}

/** Enough ground round a map with no edge that panning does not find one. @param {Box} box */
export const surroundings = ([left, top, right, bottom]) =>
  boxRound(
    [
      [left, top],
      [right, bottom],
    ],
    4 * Math.max(right - left, bottom - top),
  );

/** A zone or, with a name, a place. @param {Zone & {name?: string}} zone */
export function zoneShape({ kind, points, radius, name = label(kind) }) {
  const isPlace = kind === "place" || kind === "exit";
  const words = kind === "exit" && !/exit/i.test(name) ? `${name} (exit)` : name;
  const [[cx, cy]] = points;
  const [left, top, right, bottom] = boxRound(points, 0);
  return [
    radius === null
      ? svg("path", { class: `zone ${kind}`, d: `${line(points)}z` })
      : svg("circle", { class: `zone ${kind}`, cx, cy, r: radius }),
    caption([(left + right) / 2, (top + bottom) / 2], words, isPlace ? "" : "faint"),
  ];
}

/** Words at a spot, the same size at any zoom. @param {Point} spot @param {string} words */
export const caption = ([x, y], words, kind = "") =>
  svg("g", { transform: `translate(${x} ${y})` }, svg("text", { class: `caption ${kind}` }, words));

/** One path for each kind of wall, so that thousands cost little. @param {Wall[]} walls @param {Set<number>} gone */
export function wallShapes(walls, gone) {
  /** @type {Map<string, {wall: Wall, open: boolean, lines: string[]}>} */
  const kinds = new Map();
  walls.forEach((wall, index) => {
    const open = gone.has(index);
    const key = [wall.door, wall.low, open, wall.material].join();
    const kind = kinds.get(key) ?? { wall, open, lines: [] };
    kinds.set(key, kind);
    kind.lines.push(line([wall.start, wall.end]));
  });
  const drawn = [...kinds.values()].sort((a, b) => Number(a.wall.door) - Number(b.wall.door));
  return [
    drawn.map(({ open, lines }) => !open && svg("path", { class: "wall-edge", d: lines.join("") })),
    drawn.map(({ wall, open, lines }) => {
      const classes = [
        "wall",
        wall.door && "door",
        wall.low && "low",
        open && "gone",
        !wall.hides && "clear",
      ];
      const state = wall.door
        ? open
          ? "open "
          : "shut "
        : open
          ? "breached "
          : wall.low
            ? "low "
            : "";
      return svg(
        "path",
        {
          class: classes.filter(Boolean).join(" "),
          "data-material": wall.material,
          d: lines.join(""),
        },
        svg("title", {}, `${state}${wall.material} ${wall.door ? "door" : "wall"}`),
      );
    }),
  ];
}
