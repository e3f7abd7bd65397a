// Building elements, and updating the page in place. Text only ever becomes a text node, so a name
// can never be markup.
//
// Describe a panel afresh whenever anything changes, and hand it to `fill`. That alters only what
// differs from the last description, so a click, a caret, a half-filled form, an open menu and a
// scroll position all outlast an update.

/** The attributes and handlers with which each element was last described. @type {WeakMap<Node, Data>} */
const described = new WeakMap();
/** For a description that `fill` used up, the element on the page. @type {WeakMap<Node, Node>} */
const onPage = new WeakMap();
/** Elements that are placed as themselves. @type {WeakSet<Node>} */
const kept = new WeakSet();
/** Controls that hold something entered and not yet sent. @type {WeakSet<EventTarget>} */
const unsent = new WeakSet();

addEventListener("input", ({ target }) => target && unsent.add(target), true);
addEventListener("reset", ({ target }) => {
  for (const control of /** @type {HTMLFormElement} */ (target).elements) unsent.delete(control);
});

/** @this {Element} @param {Event} event */
function dispatch(event) {
  const handler = described.get(this)?.[`on${event.type}`];
  if (handler && event.type === "change" && event.target) unsent.delete(event.target);
  handler?.(event);
}

/** Apply what differs from an element's last description. @param {Element} element @param {Data} now */
function describe(element, now) {
  const before = described.get(element) ?? {};
  described.set(element, now);
  for (const name of Object.keys({ ...before, ...now })) {
    const value = now[name];
    if (value === before[name]) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    else if (name === "style") setStyle(element, { ...blanked(before.style), ...value });
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @param {Data} [properties] */
const blanked = (properties = {}) =>
  Object.fromEntries(Object.keys(properties).map((name) => [name, ""]));

/** Add attributes or handlers to a description. @template {Element} E @param {E} element @param {Data} more */
export function amend(element, more) {
  describe(element, { ...described.get(element), ...more });
  return element;
}

/**
 * @template {Element} E
 * @param {E} element @param {Data} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  describe(element, attributes);
  for (const child of nodes(children)) {
    // Merely describing its surroundings must not pull a kept element off the page.
    const stays = kept.has(child) && child.isConnected;
    element.append(stays ? placeholder(child) : child);
  }
  return element;
}

/** @param {Node} element */
function placeholder(element) {
  const slot = document.createElement("slot");
  onPage.set(slot, element);
  return slot;
}

/** @param {Element} element @param {Data} properties */
export function setStyle(element, properties) {
  const { style } = /** @type {HTMLElement} */ (element);
  for (const [name, value] of Object.entries(properties)) style.setProperty(name, String(value));
}

/** @param {Child[]} children @returns {Node[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child == null || child === false || child === "") return [];
    return [child instanceof Node ? child : new Text(String(child))];
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Data} [attributes] @param {...Child} children
 */
export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Data} [attributes] @param {...Child} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Mark an element that is held on to and filled later. `fill` places it, and leaves its inside alone.
 * @template {Element} E @param {E} element
 */
export function keep(element) {
  kept.add(element);
  return element;
}

/** The element on the page that a description stands for. @template {Node} N @param {N} element */
export const live = (element) => /** @type {N} */ (onPage.get(element) ?? element);

/**
 * Make an element's content match a description. Siblings are paired by their `data-key`, or else in
 * order among those of the same tag and first class.
 * @param {Element} parent @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = parent.contains(focused);
  update(parent, nodes(children));
  if (!hadFocus || (document.activeElement === focused && !focused?.matches(":disabled"))) return;
  const key = focused?.getAttribute("data-key");
  const same = [...parent.querySelectorAll("[data-key]:enabled, summary[data-key]")].find(
    (element) => element.getAttribute("data-key") === key,
  );
  // With nothing to go back to, stay in the panel, so that Tab does not start from the top.
  if (!same) parent.setAttribute("tabindex", "-1");
  /** @type {HTMLElement} */ (same ?? parent).focus({ preventScroll: true });
}

/** @param {Node} node */
function likeness(node) {
  const { "data-key": key, class: classes = "", type = "" } = described.get(node) ?? {};
  return [node.nodeName, type, key ?? `.${classes.split(" ")[0]}`].join(" ");
}

/** @param {Element} parent @param {Node[]} wanted */
function update(parent, wanted) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    if (kept.has(node)) continue;
    const alike = spare.get(likeness(node)) ?? [];
    spare.set(likeness(node), alike);
    alike.push(node);
  }
  const placed = wanted.map((node) => {
    if (kept.has(live(node))) return live(node);
    const old = spare.get(likeness(node))?.pop();
    if (old) return revise(old, node);
    if (node instanceof Element)
      for (const slot of node.querySelectorAll("slot")) slot.replaceWith(live(slot));
    return node;
  });
  const staying = new Set(placed);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  // Moving a node takes its focus away, so the others are moved round the one that has it.
  let next = /** @type {Node | null} */ (parent.firstChild);
  for (const node of placed) {
    if (node === next || (node.parentNode === parent && node.contains(document.activeElement)))
      next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} old @param {Node} fresh */
function revise(old, fresh) {
  if (old === fresh) return old;
  onPage.set(fresh, old);
  if (old instanceof Element) {
    const entry = entryOf(unsent.has(old) ? old : fresh);
    describe(old, described.get(fresh) ?? {});
    update(old, [...fresh.childNodes]);
    for (const [name, value] of Object.entries(entry))
      if (Reflect.get(old, name) !== value) Reflect.set(old, name, value);
  } else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  return old;
}

/** What a control holds. @param {Node} node */
function entryOf(node) {
  if (node instanceof HTMLInputElement && ["checkbox", "radio"].includes(node.type))
    return { checked: node.checked };
  const holds = ["INPUT", "SELECT", "TEXTAREA"].includes(node.nodeName);
  return holds ? { value: /** @type {HTMLInputElement} */ (node).value } : {};
}

/**
 * A part whose old content stays while the new is fetched. Meanwhile it takes no clicks, nor during
 * a `pause`.
 * @param {string} kind
 */
export function awaited(kind) {
  const element = keep(html("div", { class: kind }));
  let timer = 0;
  const isShut = () => element.hasAttribute("aria-busy") || element.hasAttribute("aria-disabled");
  element.addEventListener("click", (event) => isShut() && event.stopPropagation(), true);
  return {
    element,
    wait: () => element.setAttribute("aria-busy", "true"),
    /** @param {number} milliseconds */
    pause(milliseconds) {
      clearTimeout(timer);
      element.removeAttribute("aria-disabled");
      if (!milliseconds) return;
      element.setAttribute("aria-disabled", "true");
      timer = setTimeout(() => element.removeAttribute("aria-disabled"), milliseconds);
    },
    /** @param {...Child} content */
    show(...content) {
      element.removeAttribute("aria-busy");
      fill(element, content);
    },
  };
}

/** @param {Child} label @param {() => unknown} onclick @param {Data} [attributes] */
export function button(label, onclick, attributes = {}) {
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : null);
  return html("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * @param {string} label @param {[string, string][]} options values and their words
 * @param {string} chosen @param {(value: string) => unknown} onchange
 */
export function select(label, options, chosen, onchange) {
  const items = options.map(([value, words]) =>
    html("option", { value, selected: value === chosen }, words),
  );
  const element = html("select", { "aria-label": label, "data-key": label }, items);
  return amend(element, { onchange: () => onchange(live(element).value) });
}

/** A modal dialog, which is thrown away when it closes. @param {string} title @param {...Child} content */
export function dialog(title, ...content) {
  const close = button("×", () => box.close(), { class: "quiet", "aria-label": "Close" });
  const box = html(
    "dialog",
    { "aria-label": title },
    html("header", {}, html("h2", {}, title), close),
    content,
  );
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

/** @param {string} message @param {"problem" | "news"} [kind] */
export function toast(message, kind = "problem") {
  const holder = byId("toasts");
  const note = html("p", { class: kind, onclick: () => note.remove() }, message);
  holder.replaceChildren(note);
  // Shown anew each time, which puts it above any dialog.
  holder.togglePopover?.(false);
  holder.togglePopover?.(true);
  setTimeout(() => note.remove(), 3000 + 50 * message.length);
}
