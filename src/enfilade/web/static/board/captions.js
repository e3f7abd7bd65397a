// Keeping the words on the map clear of one another, and of the counters.

/** Those listed first keep their places. */
const BY_RANK = [
  ":is(.layer-route, .layer-aim) .caption",
  ":is(.acting, .aimed, .selected) .tag .name",
  ".counter:not(.down) .tag .name",
  ".layer-rays .caption",
  ".tag text",
  ".caption",
];
/** In pixels: where a caption may go instead. */
const SHIFTS = [0, -14, 14, -28, 28, -42, 42];
/** A text's box is taller than its letters. */
const SLACK = 1.5;
/** A counter does not fill the corners of its box. */
const CORNERS = 4;

/** Shift or hide captions whenever the map changes. @param {SVGGElement} world */
export function keepCaptionsApart(world) {
  let due = false;
  const tidySoon = () => {
    if (!due) requestAnimationFrame(() => ((due = false), tidy(world)));
    due = true;
  };
  new MutationObserver(tidySoon).observe(world, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["transform", "style", "class"],
  });
  world.addEventListener("transitionend", tidySoon);
}

/** @param {SVGGElement} world */
function tidy(world) {
  const texts = [...new Set(BY_RANK.flatMap((kind) => [...world.querySelectorAll(kind)]))];
  const boxes = texts.map((text) => boxOf(text, -Number(text.getAttribute("dy"))));
  const taken = [...world.querySelectorAll(".counter:not(.down) .shape")].map((shape) => ({
    box: boxOf(shape, 0, CORNERS),
    owner: shape.closest(".counter"),
  }));
  texts.forEach((text, index) => {
    const owner = text.closest(".counter");
    const [left, top, right, bottom] = boxes[index];
    const isFree = (/** @type {number} */ dy) =>
      taken.every(
        ({ box, owner: other }) =>
          (owner && other === owner) ||
          box[0] >= right ||
          box[2] <= left ||
          box[1] >= bottom + dy ||
          box[3] <= top + dy,
      );
    // A name that had moved would seem to be a neighbour's, and the counter has its initials.
    const shift = (owner ? [0] : SHIFTS).find(isFree);
    text.setAttribute("dy", String(shift ?? 0));
    text.setAttribute("visibility", shift === undefined ? "hidden" : "visible");
    if (shift !== undefined)
      taken.push({ box: [left, top + shift, right, bottom + shift], owner: null });
  });
}

/** @param {Element} element @param {number} dy @returns {Box} */
function boxOf(element, dy, slack = SLACK) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [left, top + dy + slack, right, bottom + dy - slack];
}
