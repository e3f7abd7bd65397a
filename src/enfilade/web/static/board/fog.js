// Shading what a side cannot see. It is only a picture: the server has already left out who is there.

import { svg } from "../dom.js";
import { line, rectangle } from "./plane.js";

const RAYS = 2048;
const STEP = (2 * Math.PI) / RAYS;
// Half a step off the axes, so that no ray runs exactly along a wall or through a grid corner.
const COS = Float64Array.from({ length: RAYS }, (_, ray) => Math.cos((ray + 0.5) * STEP));
const SIN = Float64Array.from({ length: RAYS }, (_, ray) => Math.sin((ray + 0.5) * STEP));

/** The outline of what is seen from a spot. @param {Point} eye @param {Wall[]} walls @param {number} far */
function seenFrom([x, y], walls, far) {
  const depths = new Float64Array(RAYS).fill(far);
  const met = new Int32Array(RAYS).fill(-1);
  walls.forEach(({ start, end }, index) => {
    let [ax, ay, bx, by] = [start[0] - x, start[1] - y, end[0] - x, end[1] - y];
    if (ax * by - ay * bx < 0) [ax, ay, bx, by] = [bx, by, ax, ay];
    const area = ax * by - ay * bx;
    if (area < 1e-9) return;
    const from = Math.atan2(ay, ax) + 2 * Math.PI;
    const to = from + Math.atan2(area, ax * bx + ay * by);
    for (let step = Math.ceil(from / STEP - 0.5); step <= to / STEP - 0.5; step++) {
      const ray = step % RAYS;
      const depth = area / (COS[ray] * (by - ay) - SIN[ray] * (bx - ax));
      if (depth > 0 && depth < depths[ray]) [depths[ray], met[ray]] = [depth, index];
    }
  });
  /** @type {Point[]} */
  const corners = [];
  for (let ray = 0; ray < RAYS; ray++) {
    const straight =
      met[ray] === met[ray - 1] && met[ray] === met[ray + 1] && (met[ray] >= 0 || ray % 32);
    if (!straight) corners.push([x + COS[ray] * depths[ray], y + SIN[ray] * depths[ray]]);
  }
  return `${line(corners)}z`;
}

/** @param {Point[]} eyes @param {Wall[]} walls those that are standing @param {Box} box */
export function fog(eyes, walls, box) {
  const blinds = walls.filter((wall) => wall.hides && !wall.low);
  if (!blinds.length) return [];
  const area = rectangle(box);
  const d = eyes.map((eye) => seenFrom(eye, blinds, area.width + area.height)).join("");
  return [
    svg(
      "mask",
      { id: "unseen" },
      svg("rect", { fill: "white", ...area }),
      svg("path", { fill: "black", d }),
    ),
    svg("rect", { class: "fog", mask: "url(#unseen)", ...area }),
  ];
}
