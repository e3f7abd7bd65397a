// What has happened. Every roll unfolds into its dice and its modifiers.

import { button, fill, html, keep } from "../dom.js";
import { get, reported } from "../server.js";
import { explained } from "../tips.js";
import { facesOf } from "./dice.js";
import { modifierLines, ruleText } from "./working.js";

export class Log {
  #list = html("ol", {
    class: "events",
    role: "log",
    tabindex: 0,
    "aria-label": "What has happened",
  });
  #earlier = button("Show what came before", () => this.#fetchAll(), {
    class: "quiet",
    hidden: true,
  });
  #first = 0;
  /** @type {LoggedEvent[]} */
  events = [];
  /** @type {Reference["rules"]} */
  rules = {};
  element = html(
    "div",
    { class: "log" },
    html("header", {}, html("h2", {}, "Log"), this.#earlier),
    this.#list,
  );

  constructor() {
    keep(this.element);
    // On a phone the log has no size until its tab is opened.
    new ResizeObserver(() => (this.#list.scrollTop = this.#list.scrollHeight)).observe(this.#list);
  }

  /** Put `events` in place of the log from `first` on. @param {number} first @param {LoggedEvent[]} events */
  replaceFrom(first, events) {
    const list = this.#list;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    let kept = first - this.#first;
    if (kept <= 0 || kept > this.events.length) [this.#first, kept] = [first, 0];
    this.events = [...this.events.slice(0, kept), ...events];
    while (list.children.length > kept) list.lastChild?.remove();
    for (const event of events)
      list.append(html("li", { "data-type": event.type }, this.#entry(event)));
    this.#earlier.hidden = this.#first === 0;
    if (atEnd || !kept) list.scrollTop = list.scrollHeight;
  }

  /** How many events there are, shown or not. */
  get length() {
    return this.#first + this.events.length;
  }

  async #fetchAll() {
    const length = this.length;
    const all = await reported(get("log"));
    if (all?.events.length !== length || this.length !== length) return;
    fill(this.#list);
    this.replaceFrom(0, all.events);
    this.#list.scrollTop = 0;
  }

  /** @param {LoggedEvent} event */
  #entry(event) {
    if (event.type !== "rolled")
      return html("span", explained(event.rule && ruleText(this.rules, event.rule)), event.text);
    const faces = facesOf(event).map((face) => html("kbd", {}, face));
    return html(
      "details",
      {},
      html(
        "summary",
        {},
        `${event.by ?? "The GM"} rolls ${event.label} `,
        html("span", { class: "dice" }, faces),
        event.entered && html("small", { class: "by-hand" }, "entered"),
        " ",
        html("b", {}, event.reading),
      ),
      modifierLines(event.modifiers, this.rules),
      html(
        "p",
        { class: "hint" },
        `${event.dice}, totalling ${event.total}. `,
        ruleText(this.rules, event.rule),
      ),
    );
  }
}
