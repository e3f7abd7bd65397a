// Building elements. Text only ever becomes a text node, so a name can never be markup.

/**
 * @template {Element} E
 * @param {E} element @param {Data} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(element, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Element} element @param {Data} properties */
export function setStyle(element, properties) {
  const { style } = /** @type {HTMLElement} */ (element);
  for (const [name, value] of Object.entries(properties)) style.setProperty(name, String(value));
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child == null || child === false) return [];
    return [typeof child === "number" ? String(child) : child];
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
 * Replace an element's content. Focus goes to whatever now has the same `data-key`.
 * @param {Element} parent @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused !== parent && parent.contains(focused);
  parent.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const key = focused?.getAttribute("data-key");
  const same = [...parent.querySelectorAll("[data-key]:enabled, summary[data-key]")].find(
    (element) => element.getAttribute("data-key") === key,
  );
  // With nothing to go back to, stay in the panel, so that Tab does not start from the top.
  if (!same) parent.setAttribute("tabindex", "-1");
  /** @type {HTMLElement} */ (same ?? parent).focus({ preventScroll: true });
}

/**
 * A part whose old content stays while the new is fetched. Meanwhile it takes no clicks.
 * @param {string} kind
 */
export function awaited(kind) {
  const element = html("div", { class: kind });
  element.addEventListener("click", (event) => element.ariaBusy && event.stopPropagation(), true);
  return {
    element,
    wait: () => void (element.ariaBusy = "true"),
    /** @param {...Child} content */
    show(...content) {
      element.ariaBusy = null;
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
  element.addEventListener("change", () => onchange(element.value));
  return element;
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
