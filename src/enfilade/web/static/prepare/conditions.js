// Menus for conditions, orders and a trigger's settings. Each spells the line that a file would hold.

import { button, fill, html, keep, live, select } from "../dom.js";
import { field, input } from "../fields.js";
import { label, quoted } from "../words.js";
import { among, asList, fold, valueAt } from "./document.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */
/** @typedef {import("../fields.js").Input} Input */
/** A line as menus hold it. One that they cannot hold keeps its `text`. @typedef {Data} Parts */
/**
 * @typedef {object} Grammar
 * @property {() => Parts} first @property {(text: string) => Parts | null} parse
 * @property {(parts: Parts) => string} spell
 * @property {(parts: Parts, redraw: () => void) => Child} menus
 */

/** Each first word: its words in the menu, and what follows it. @typedef {Record<string, string[]>} Words */
/** @type {Words} */
const CONDITIONS = {
  down: ["Is down", "who"],
  hurt: ["Is hurt", "who"],
  out: ["Is down, gone or has given up", "who"],
  left: ["Has left the fight", "who"],
  seen: ["Is seen by an enemy", "who"],
  in: ["Is in a place", "who", "place"],
  holds: ["Holds a place", "side", "place"],
  round: ["A round has begun", "round"],
  after: ["A round has ended", "round"],
};
/** @type {Words} */
const ORDERS = {
  hold: ["Hold this position"],
  hunt: ["Hunt the enemy"],
  go: ["Go to a place", "place"],
  guard: ["Guard someone", "who"],
};

/** @param {string} word */
const spelt = (word) => (/^[\p{L}\p{N}_-]+$/u.test(word) ? word : quoted(word));

/** @param {string} word */
const unquoted = (word) => word.replace(/^"(.*)"$/s, (_, inner) => inner.replace(/\\(.)/g, "$1"));

/** What can be named. @param {Prepare} prepare @returns {Record<string, string[]>} */
function names(prepare) {
  const { entries, groups, document } = prepare.draft;
  const side = prepare.sides();
  const who = [...new Set([...side, ...groups, ...Object.keys(entries)])];
  return { side, who, place: Object.keys(document.places ?? {}) };
}

/** @param {string} name @param {string[]} choices @param {Parts} parts @param {string} key @param {() => void} redraw */
const menu = (name, choices, parts, key, redraw, words = (/** @type {string} */ one) => one) =>
  select(
    name,
    choices.map((one) => [one, words(one)]),
    (parts[key] = choices.includes(parts[key]) ? parts[key] : choices[0]),
    (value) => ((parts[key] = value), redraw()),
  );

/** @param {string} name @param {Parts} parts @param {string} key @param {Data} attributes */
function box(name, parts, key, attributes) {
  const oninput = () => (parts[key] = live(element).value);
  const element = html("input", { "aria-label": name, "data-key": name, oninput, ...attributes });
  element.value = parts[key] ?? "";
  return element;
}

/** @param {Prepare} prepare @param {Words} words @returns {Grammar} */
function phrases(prepare, words) {
  const known = names(prepare);
  const verbs = Object.keys(words).filter(
    (verb) => known.place.length || !words[verb].includes("place"),
  );
  const isCondition = words === CONDITIONS;
  const isMany = (/** @type {string} */ who) => !Object.hasOwn(prepare.draft.entries, who);
  /** The key that a line may end with. @param {Parts} parts */
  const keyOf = ({ verb, who }) =>
    verb === "holds" ? "rounds" : isCondition && words[verb][1] === "who" && isMany(who) && "count";
  const whole = { type: "number", min: 1, step: 1 };
  return {
    first: () => ({ verb: verbs[0], round: "3" }),
    parse(text) {
      const given = (text.match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? []).map(unquoted);
      /** @type {Parts} */
      const parts = {
        not: isCondition && fold(given[0] ?? "") === "not" && Boolean(given.shift()),
      };
      parts.verb = among(given.shift() ?? "", verbs);
      if (!parts.verb) return null;
      for (const slot of words[parts.verb].slice(1)) {
        const word = given.shift() ?? "";
        parts[slot] = slot === "round" ? word.match(/^\d+$/)?.[0] : among(word, known[slot]);
        if (parts[slot] === undefined) return null;
      }
      const key = keyOf(parts);
      if (key && given[0]?.startsWith(`${key}=`)) parts[key] = given.shift()?.split("=")[1];
      return given.length ? null : parts;
    },
    spell(parts) {
      const [slots, key] = [words[parts.verb].slice(1), keyOf(parts)];
      const line = [parts.not && "not", parts.verb, ...slots.map((slot) => spelt(parts[slot]))];
      return [...line, key && parts[key] && `${key}=${parts[key]}`].filter(Boolean).join(" ");
    },
    menus(parts, redraw) {
      const first = isCondition ? "Condition" : "Order";
      const verb = menu(first, verbs, parts, "verb", redraw, (one) => words[one][0]);
      const slots = words[parts.verb]
        .slice(1)
        .map((slot) =>
          slot === "round"
            ? box("Round", parts, slot, { ...whole, required: true })
            : menu(label(slot), known[slot], parts, slot, redraw),
        );
      const key = keyOf(parts);
      const [name, placeholder] = key === "count" ? ["At least", "all"] : ["Rounds running", "1"];
      const onchange = () => (parts.not = live(not).checked);
      const not = html("input", { type: "checkbox", checked: Boolean(parts.not), onchange });
      return [
        verb,
        slots,
        key &&
          html("label", {}, name.toLowerCase(), box(name, parts, key, { ...whole, placeholder })),
        isCondition && html("label", {}, not, "not"),
      ];
    },
  };
}

/** Doors, and anything under a fighter's status. @param {Prepare} prepare @returns {Grammar} */
function settings(prepare) {
  const { who } = names(prepare);
  const { sheet, document } = prepare.draft;
  /** @type {Data[]} */
  const walls = valueAt(document, "map", "walls") ?? [];
  const doors = walls.flatMap((wall, index) => (valueAt(wall, "door") ? [String(index)] : []));
  const status = sheet.status.filter((one) => one.kind !== "table" && !one.many);
  const keys = status.map((one) => one.key);
  const kinds = doors.length ? ["door", "status"] : ["status"];
  const where = (/** @type {string} */ index) =>
    `from ${valueAt(walls[Number(index)], "from")} to ${valueAt(walls[Number(index)], "to")}`;
  return {
    first: () => ({}),
    parse(text) {
      const [, door, state] = text.match(/^map\.walls\.(\d+)\.door=(open|closed)$/) ?? [];
      if (doors.includes(door)) return { kind: "door", door, value: state };
      const [, whom = "", key = "", value] =
        text.match(/^fighters\.(.+)\.status\.([\w-]+)=(.*)$/) ?? [];
      const parts = {
        kind: "status",
        who: among(unquoted(whom), who),
        key: among(key, keys),
        value,
      };
      const choices = parts.key ? choicesOf(status[keys.indexOf(parts.key)]) : [];
      return parts.who && parts.key && (!choices.length || choices.includes(value)) ? parts : null;
    },
    spell: ({ kind, door, who, key, value = "" }) =>
      kind === "door"
        ? `map.walls.${door}.door=${value}`
        : `fighters.${spelt(who)}.status.${key}=${value}`,
    menus(parts, redraw) {
      const kind = menu("Change", kinds, parts, "kind", redraw, (one) => `A ${one}`);
      if (parts.kind === "door")
        return [
          kind,
          menu("Door", doors, parts, "door", redraw, where),
          menu("Becomes", ["open", "closed"], parts, "value", redraw),
        ];
      const which = [
        menu("Whose", who, parts, "who", redraw),
        menu("Status", keys, parts, "key", redraw, label),
      ];
      const choices = choicesOf(status[keys.indexOf(parts.key)]);
      return [
        kind,
        which,
        choices.length
          ? menu("Becomes", choices, parts, "value", redraw)
          : box("Becomes", parts, "value", {}),
      ];
    },
  };
}

/** @param {Field} one */
const choicesOf = ({ kind, choices }) =>
  kind === "flag" ? ["true", "false"] : kind === "choice" ? choices.map(String) : [];

/**
 * An input of lines, each made from menus. It reads as null, as one line or as a list.
 * @param {string} key @param {string} title @param {any} value @param {Grammar} grammar
 * @param {{least?: number, most?: number, none?: string, add: string, list?: boolean}} shape
 * @returns {Input}
 */
function lines(key, title, value, grammar, { least = 0, most = 20, none, add, list }) {
  /** @type {Parts[]} */
  const all = asList(value).map((text) => grammar.parse(text) ?? { text });
  const spell = () => all.map((parts) => parts.text ?? grammar.spell(parts));
  const before = JSON.stringify(spell());
  if (all.length < least) all.push(grammar.first());
  const element = keep(html("div", { class: "field wide", role: "group", "aria-label": title }));
  const remove = (/** @type {number} */ index) =>
    button("×", () => (all.splice(index, 1), draw()), {
      class: "quiet",
      "aria-label": "Take this out",
    });
  /** @type {() => void} */
  const draw = () =>
    fill(
      element,
      html("span", {}, title),
      all.map((parts, index) =>
        html(
          "div",
          { class: "phrase" },
          "text" in parts ? box(title, parts, "text", {}) : grammar.menus(parts, draw),
          all.length > least && remove(index),
        ),
      ),
      html(
        "div",
        { class: "more" },
        !all.length && none,
        all.length < most &&
          button(all.length ? "And…" : add, () => (all.push(grammar.first()), draw())),
      ),
    );
  draw();
  return {
    ...input(field(key, "text"), null),
    element,
    read: () => (!all.length ? null : all.length > 1 || list ? spell() : spell()[0]),
    changed: () => JSON.stringify(spell()) !== before,
  };
}

/** Conditions that must all hold. With words for `none`, there need be none. @param {Prepare} prepare @param {string} key @param {string} title @param {any} value @param {string} [none] */
export const conditionsInput = (prepare, key, title, value, none) =>
  lines(key, title, value, phrases(prepare, CONDITIONS), {
    least: none ? 0 : 1,
    none,
    add: "When…",
  });

/** @param {Prepare} prepare @param {any} value */
export const ordersInput = (prepare, value) =>
  lines("orders", "Orders", value, phrases(prepare, ORDERS), {
    most: 1,
    none: "From the objectives",
    add: "Give one…",
  });

/** @param {Prepare} prepare @param {any} value */
export const settingsInput = (prepare, value) =>
  lines("set", "Changes", value, settings(prepare), { none: "None", add: "Add one…", list: true });
