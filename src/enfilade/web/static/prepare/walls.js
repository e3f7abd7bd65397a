// Changing a wall, and drawing along one: the new wall or door lies on it, and cuts its own gap.

import { gap, gapToWall } from "../board/plane.js";
import { field, grid, input } from "../fields.js";
import { among, listOf, put, valueAt } from "./document.js";
import { form, putChanged } from "./form.js";
import { tidy } from "./ground.js";

/** The sine of the widest angle at which two walls still run along one another. */
const MOST_SLANT = 0.4;
const SLIVER_METRES = 0.01;

/** @typedef {{start: Point, end: Point}} Segment In metres. */

/** How far along a segment a spot lies: 0 at its start, 1 at its end. @param {Point} spot @param {Segment} segment */
function share([x, y], { start, end }) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  return ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy);
}

/** @param {Segment} segment @param {number} part @returns {Point} */
const along = ({ start, end }, part) => [
  start[0] + (end[0] - start[0]) * part,
  start[1] + (end[1] - start[1]) * part,
];

/** @param {Segment} a @param {Segment} b */
function runAlong(a, b) {
  const [u, v] = [a, b].map(({ start, end }) => [end[0] - start[0], end[1] - start[1]]);
  return Math.abs(u[0] * v[1] - u[1] * v[0]) < MOST_SLANT * Math.hypot(...u) * Math.hypot(...v);
}

/**
 * Where a wall drawn between two spots goes: on the walls that it follows, or else on the grid.
 * @param {import("../board/plane.js").Plane} plane @param {Segment[]} walls
 * @param {Segment} drawn @param {number} reach in metres
 * @returns {Segment}
 */
export function placed(plane, walls, drawn, reach) {
  const spots = [drawn.start, drawn.end];
  const corners = spots.map((spot) => plane.pointToMetres(plane.cornerAt(spot)));
  const followed = walls.filter((wall) => runAlong(wall, drawn));
  const ends = spots.flatMap((spot, index) => {
    const near = followed.filter((wall) => gapToWall(spot, wall) <= reach);
    const [wall] = near.sort((a, b) => gapToWall(spot, a) - gapToWall(spot, b));
    if (!wall) return [];
    const part = share(corners[index], wall);
    // Just past its end, the wall's own corner is meant, so that no crack is left.
    const end = along(wall, Math.max(0, Math.min(1, part)));
    return [gap(end, along(wall, part)) < reach ? end : along(wall, part)];
  });
  const [start, end] = ends.length === 2 ? ends : corners;
  return { start, end };
}

/**
 * What is left of a wall's table when another is drawn within `reach` of it.
 * @param {import("../board/plane.js").Plane} plane @param {Data} table
 * @param {Segment} drawn @param {number} reach @returns {Data[]}
 */
export function cut(plane, table, drawn, reach) {
  const [start, end] = ["from", "to"].map((key) => plane.pointToMetres(valueAt(table, key)));
  const wall = { start, end };
  if (!runAlong(wall, drawn)) return [table];
  const [first, last] = [share(drawn.start, wall), share(drawn.end, wall)].sort((a, b) => a - b);
  const [from, to, length] = [Math.max(first, 0), Math.min(last, 1), gap(start, end)];
  const covered = [from, to].every((part) => gapToWall(along(wall, part), drawn) <= reach);
  if ((to - from) * length < SLIVER_METRES || !covered) return [table];
  const rest = (/** @type {string} */ key, /** @type {number} */ part) => {
    const piece = { ...table };
    put(piece, [key], tidy(plane.metresToPoint(along(wall, part))));
    return piece;
  };
  return [
    ...(from * length > SLIVER_METRES ? [rest("to", from)] : []),
    ...((1 - to) * length > SLIVER_METRES ? [rest("from", to)] : []),
  ];
}

/** @param {import("./prepare.js").Prepare} prepare @param {number} index */
export function editWall(prepare, index) {
  const wall = valueAt(prepare.draft.document, "map", "walls")[index];
  const [{ materials }, drawn] = [prepare.draft.sheet, prepare.board.scenery.walls[index]];
  const material = field("material", "choice", { choices: materials, required: true });
  const others = [
    field("height", "length", { default: "full" }),
    field("bottom", "length", { default: 0 }),
    field("door", "choice", { choices: ["closed", "open"] }),
  ];
  const all = [
    input(material, among(drawn.material, materials)),
    ...others.map((one) => input(one, valueAt(wall, one.key))),
  ];
  const save = () => prepare.alter((data) => putChanged(listOf(data, "walls")[index], [], all));
  const remove = () => prepare.alter((data) => void listOf(data, "walls").splice(index, 1));
  form(drawn.door ? "Door" : "Wall", grid(all), save, { Remove: remove });
}
