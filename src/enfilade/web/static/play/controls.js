// The GM's dialogs: who has which link, and how the table is run.

import { button, dialog, fill, html, select, toast } from "../dom.js";
import { reported, get, send } from "../server.js";
import { badge } from "../sides.js";

/** @typedef {{key: string, name: string, side: string | null, whose: Data}} Holder */

/** @param {Controls} controls */
export async function showLinks({ sides, players }) {
  const answer = await reported(get("tokens"));
  if (!answer) return;
  /** @type {Holder[]} */
  const holders = [
    ...sides.flatMap((side) => [
      { key: side === "gm" ? "side:gm" : side, name: side, side, whose: { side } },
      ...Object.entries(players)
        .filter(([, [theirs]]) => theirs === side)
        .map(([key, [, name]]) => ({ key, name, side, whose: { player: name } })),
    ]),
    { key: "gm", name: "the GM", side: null, whose: { side: null } },
  ];
  const list = html("div", { class: "links" });

  /** @param {Record<string, string>} tokens */
  function show(tokens) {
    const row = (/** @type {Holder} */ holder) => {
      const { key, name, side } = holder;
      const url = `${location.origin}${location.pathname}#${tokens[key]}`;
      // The GM's own link is masked, for a GM who is sharing the screen.
      const box = html("input", {
        value: url,
        readonly: true,
        type: side === null ? "password" : "text",
        "aria-label": `The link for ${name}`,
      });
      return [
        html("h3", {}, side === null ? "GM" : [badge(side), " ", name]),
        html(
          "div",
          { class: "row" },
          box,
          button("Copy", () => copy(url)),
          button("Revoke", () => revoke(holder), {
            "aria-label": `Revoke ${name}’s link`,
          }),
        ),
      ];
    };
    fill(list, holders.map(row));
  }

  /** @param {Holder} holder */
  async function revoke({ name, side, whose }) {
    if (!confirm(`Replace the link for ${name}? Everyone who is using it is cut off.`)) return;
    const now = await reported(send("revocations", whose));
    if (now && side === null) location.hash = now.tokens.gm;
    else if (now) show(now.tokens);
  }

  /** @param {string} url */
  async function copy(url) {
    // Over plain HTTP on a network, a browser offers only the older way.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else {
      const scratch = list.appendChild(html("input", { value: url }));
      scratch.select();
      document.execCommand("copy");
      scratch.remove();
    }
    toast("Copied.", "news");
  }

  show(answer.tokens);
  const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const hint = local
    ? " These work on this machine only; start the table with --host 0.0.0.0 to let others in."
    : "";
  dialog(
    "Links",
    html(
      "p",
      { class: "hint" },
      "Give each side its link. It shows only what that side knows.",
      Object.keys(players).length > 0 &&
        " A player’s own link acts only for that player’s fighters.",
      hint,
    ),
    list,
  );
}

/** @param {import("./play.js").Play} play @param {Controls} controls */
export function showSettings(play, controls) {
  const setting = html("input", {
    "aria-label": "An edit",
    placeholder: "map.visibility=poor",
    required: true,
    autocapitalize: "off",
  });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (await play.change("edits", { setting: setting.value })) box.close();
  }

  const box = dialog(
    "Settings",
    html("h3", {}, "Dice"),
    select(
      "Dice",
      [
        ["seeded", "The table rolls"],
        ["ask", "We roll real dice and enter the faces"],
      ],
      controls.dice,
      (dice) => reported(send("arrangement", { dice })),
    ),
    html("h3", {}, "Change any value"),
    html(
      "p",
      { class: "hint" },
      "Write PATH=VALUE, as for --set. The edit is logged, and can be undone.",
    ),
    html("form", { class: "row", onsubmit }, setting, html("button", {}, "Set")),
  );
}

/** The switches that leave a side to a policy. @param {string} side @param {Controls} controls */
export function autopilot(side, controls) {
  /** @param {string} words @param {"automatic" | "searching"} key @param {string} title */
  function toggle(words, key, title) {
    const on = controls[key].includes(side);
    const sides = on ? controls[key].filter((one) => one !== side) : [...controls[key], side];
    return button(words, () => reported(send("arrangement", { [key]: sides })), {
      class: "switch",
      role: "switch",
      "aria-checked": String(on),
      "aria-label": title,
      title,
    });
  }

  return html(
    "span",
    { class: "row" },
    toggle("Search", "searching", `Leave ${side} to search, which is slower and looks ahead`),
    toggle("Auto", "automatic", `Leave ${side} to the default policy`),
  );
}

/** A value as TOML; nothing at all removes the key. @param {any} value @returns {string} */
export function toml(value) {
  if (value === null) return "";
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const stated = Object.entries(value).filter(([, one]) => one !== null && String(one) !== "");
  return `{ ${stated.map(([key, one]) => `${key} = ${toml(one)}`).join(", ")} }`;
}
