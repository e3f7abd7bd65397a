// Each side has a colour and a shape of its own.

import { svg } from "./dom.js";
import { initials } from "./words.js";

const LOOKS = [
  { name: "blue", colour: "#5cb3ff", shape: "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0" },
  {
    name: "red",
    colour: "#ff7d6b",
    shape: "M-2.5-17q2.5-2.5 5 0L17-2.5q2.5 2.5 0 5L2.5 17q-2.5 2.5-5 0L-17 2.5q-2.5-2.5 0-5z",
  },
  {
    name: "green",
    colour: "#6fd68f",
    shape: "M-10-13.5h20q3.5 0 3.5 3.5v20q0 3.5-3.5 3.5h-20q-3.5 0-3.5-3.5v-20q0-3.5 3.5-3.5z",
  },
  { name: "yellow", colour: "#f0dc62", shape: "M0-17 14.7-8.5v17L0 17-14.7 8.5v-17z" },
  { name: "purple", colour: "#c79bff", shape: "M-14-14h28V3Q14 13 0 18-14 13-14 3z" },
  { name: "white", colour: "#e6e9ee", shape: "M0-18 17-5.5 10.5 14.5h-21L-17-5.5z" },
  { name: "pink", colour: "#ff9fd0", shape: "M-10-14h20l8 28h-36z" },
  { name: "teal", colour: "#55dbd2", shape: "M-7-16H7v9h9V7H7v9H-7V7h-9V-7h9z" },
];

/** @type {Map<string, (typeof LOOKS)[number]>} */
let looks = new Map();

/** The server says who wears what, so that every viewer sees the same. @param {View} view */
export function dressSides({ colours }) {
  looks = new Map(
    Object.entries(colours).map(([side, colour]) => [
      side,
      LOOKS.find((look) => look.name === colour) ?? LOOKS[5],
    ]),
  );
}

/** @param {string} side */
export const lookOf = (side) => looks.get(side) ?? LOOKS[5];

/** A fighter's counter, 36 units across and centred on 0,0. @param {string} side @param {string} name */
export function counter(side, name) {
  const { colour, shape } = lookOf(side);
  return [
    svg("path", { class: "shape", d: shape, style: { "--side": colour } }),
    name &&
      svg(
        "text",
        { class: "initials", y: 4.3, "data-letters": [...initials(name)].length },
        initials(name),
      ),
  ];
}

/** The counter as an icon. With no name, it stands for the side. @param {string} side */
export const badge = (side, name = "") =>
  svg(
    "svg",
    { class: "badge", viewBox: "-20 -20 40 40", "aria-hidden": "true" },
    counter(side, name),
  );
