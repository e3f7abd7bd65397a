// A card for each fighter, side by side.

import { button, html } from "./dom.js";
import { badge, lookOf } from "./sides.js";
import { sentence } from "./words.js";

/**
 * @param {Situation} situation
 * @param {{selected: string | null, choose: (name: string) => unknown, edit?: (name: string) => unknown, forSide?: (side: string) => Child}} use
 */
export function roster(situation, { selected, choose, edit, forSide }) {
  const all = Object.entries(situation.fighters);
  const scene =
    situation.notes.length > 0 &&
    html(
      "p",
      { class: "notes" },
      situation.notes.map((note) => html("span", {}, note)),
    );
  const sides = [...new Set(all.map(([, one]) => one.side))].map((side) =>
    html(
      "div",
      { class: "side", "data-key": side, style: { "--side": lookOf(side).colour } },
      html("header", {}, html("h2", {}, badge(side), side), forSide?.(side)),
      all
        .filter(([, one]) => one.side === side)
        .map(([name, one]) =>
          html(
            "div",
            { class: `card ${one.down ? "down" : one.state}`, "data-key": name },
            button(card(name, one), () => choose(name), {
              "aria-pressed": String(name === selected),
              "data-key": `card ${name}`,
            }),
            edit &&
              button("Edit", () => edit(name), {
                class: "quiet edit",
                "aria-label": `Edit ${name}`,
              }),
          ),
        ),
    ),
  );
  return [scene, sides];
}

/** @param {string} name @param {Fighter} one */
function card(name, one) {
  const title = [
    badge(one.side, name),
    html("strong", {}, name, one.player && html("small", { class: "hint" }, ` ${one.player}`)),
  ];
  if (one.remembered)
    return [
      title,
      html(
        "span",
        { class: "detail" },
        one.state === "up" ? "Out of sight" : `${sentence(one.state)} when last seen`,
      ),
    ];
  const rounds = one.counted ? ` · ${one.loaded} + ${one.spare} spare` : "";
  const notes = [
    ...(one.down && one.state !== "down" ? ["down"] : []),
    ...(one.state === "up" ? [] : [one.state]),
    ...(one.state === "up" && one.posture !== "standing" ? [one.posture] : []),
    ...one.notes,
  ];
  return [
    title,
    html("span", { class: "detail" }, (one.weapon ?? "unarmed") + rounds),
    html(
      "span",
      { class: "vigour" },
      html("span", { class: "meter", style: { "--share": 1 - Math.min(one.harm ?? 0, 1) } }),
      one.wounds,
    ),
    notes.length > 0 &&
      html(
        "span",
        { class: "notes" },
        notes.map((note) => html("span", {}, note)),
      ),
  ];
}
