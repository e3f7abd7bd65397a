// A fight with no map: one fighter in the middle of rings, and the others on theirs.

import { svg } from "../dom.js";
import { sentence } from "../words.js";
import { caption } from "./scenery.js";

const RING = 4;

/** @param {string} centre @param {Band[]} bands */
export function bandDiagram(centre, bands) {
  /** @type {[string, Token][]} */
  const tokens = [[centre, { centre: [0, 0], size: 1.4 }]];
  const rings = bands.map(({ words, fighters }, index) => {
    const radius = RING * (index + 1);
    const spread = Math.min(2.6 / radius, 5.2 / fighters.length);
    fighters.forEach((name, place) => {
      const angle = (place - (fighters.length - 1) / 2) * spread + (index % 2 ? 0.25 : -0.1);
      tokens.push([
        name,
        { centre: [radius * Math.cos(angle), radius * Math.sin(angle)], size: 1.4 },
      ]);
    });
    return [
      svg("circle", { class: "band", r: radius + RING / 2 }),
      caption([0, -radius], sentence(words), "band-name"),
    ];
  });
  const reach = RING * (Math.max(bands.length, 1) + 0.5);
  return {
    rings: [rings.reverse(), svg("circle", { class: "band", r: RING / 2 })],
    tokens: Object.fromEntries(tokens),
    box: /** @type {Box} */ ([-reach, -reach, reach, reach]),
  };
}
