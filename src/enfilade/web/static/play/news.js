// A few lines on the latest events, for the edge of the map.

import { html } from "../dom.js";
import { withoutActor } from "../words.js";

const MOST_ACTIONS = 2;
const UNTOLD = ["rolled", "fired", "round-began"];

/**
 * The last actions that the fresh events belong to, each with what came of it.
 * @param {LoggedEvent[]} log @param {number} fresh how many of its events are new
 * @param {Verb[]} verbs @param {boolean} resolving whether the last action has yet to end
 */
export function news(log, fresh, verbs, resolving) {
  const attacks = verbs.filter((verb) => verb.role === "attack").map((verb) => verb.verb);
  const lines = [];
  for (let end = log.length, told = 0; end > log.length - fresh && told < MOST_ACTIONS; told++) {
    const before = log.slice(0, end);
    const start = Math.max(before.findLastIndex(isHeading), 0);
    const said = before.slice(start).filter((event) => !UNTOLD.includes(event.type));
    const miss = resolving && !told ? [] : missIn(before, start, attacks);
    lines.unshift(...said.slice(0, 1), ...said.slice(1).slice(-2), ...miss);
    end = start;
  }
  return lines.map((event) => html("p", { "data-type": event.type }, event.text));
}

/** @param {LoggedEvent} event */
const isHeading = (event) => event.type === "acted" || event.type === "edited";

/**
 * An attack of whose rolls nothing came is a miss.
 * @param {LoggedEvent[]} log @param {number} start where its last action begins @param {string[]} attacks
 */
function missIn(log, start, attacks) {
  const first = log.findIndex((event, i) => i > start && event.type === "rolled" && event.against);
  if (first < 0 || log.slice(first).some((event) => !UNTOLD.includes(event.type))) return [];
  const { by, against } = log[first];
  const deed = log.findLast((event) => event.type === "acted" && event.actor === by);
  const verb = withoutActor(deed?.action ?? "").split(" ")[0];
  return attacks.includes(verb) ? [{ type: "missed", text: `${by} misses ${against}.` }] : [];
}
