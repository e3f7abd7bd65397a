// What a mouse gets by resting on something, its `title`, for the keyboard and for touch too.

import { html, setStyle } from "./dom.js";

const HOLD_MS = 450;
const MARGIN = 6;

/** The attributes of a part that is no control, but has a reason to give. @param {string | undefined} title */
export const explained = (title) => (title ? { title, tabindex: 0 } : {});

/** Show a title when the keyboard comes to it, on a tap if it is no control, and on a long press. */
export function offerTips() {
  const tip = html("p", { id: "tip", role: "tooltip", popover: "manual", hidden: true });
  document.body.append(tip);
  let holding = 0;
  let held = false;

  /** @param {EventTarget | null} target */
  function show(target) {
    const owner = target instanceof Element ? target.closest("[title]") : null;
    tip.hidden = !owner;
    // Shown anew each time, which puts it above any dialog.
    tip.togglePopover?.(false);
    if (!owner) return false;
    tip.textContent = owner.getAttribute("title");
    tip.togglePopover?.(true);
    const [box, { width, height }] = [owner.getBoundingClientRect(), tip.getBoundingClientRect()];
    const above = box.top - height - MARGIN;
    setStyle(tip, {
      left: `${Math.max(Math.min(box.left, innerWidth - width - MARGIN), MARGIN)}px`,
      top: `${above > 0 ? above : box.bottom + MARGIN}px`,
    });
    return true;
  }

  addEventListener("keyup", ({ key, target }) => key === "Tab" && show(target));
  addEventListener("keydown", () => show(null));
  addEventListener("pointerdown", ({ pointerType, target }) => {
    held = show(null);
    if (pointerType !== "mouse") holding = setTimeout(() => (held = show(target)), HOLD_MS);
  });
  for (const kind of ["pointerup", "pointercancel"])
    addEventListener(kind, () => clearTimeout(holding));
  addEventListener("contextmenu", (event) => held && event.preventDefault());

  /** @param {MouseEvent} event */
  function onclick(event) {
    const { target } = event;
    if (held) {
      // The press was a question, so it must not also be a choice.
      event.preventDefault();
      event.stopPropagation();
      held = false;
    } else if (target instanceof Element && !target.closest("button, summary")) show(target);
  }
  addEventListener("click", onclick, true);
}
