// Mouse, touch and keys on the board, turned into panning, zooming and a mode's gestures.

import { gap } from "./plane.js";

const DRAG_PIXELS = 6;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {MouseEvent} event @returns {Point} */
const pixelOf = (event) => [event.clientX, event.clientY];

/** Of counters that overlap under the pointer, the one whose middle is nearest. @param {MouseEvent} event */
function fighterUnder(event) {
  const [pixel, top] = [pixelOf(event), /** @type {Element} */ (event.target)];
  if (!top.closest("[data-fighter]")) return null;
  const counters = [top, ...document.elementsFromPoint(...pixel)].flatMap((part) => {
    const counter = part.closest("[data-fighter]");
    const box = counter?.querySelector(".shape")?.getBoundingClientRect();
    if (!counter || !box) return [];
    const away = gap(pixel, [box.x + box.width / 2, box.y + box.height / 2]);
    return [{ name: counter.getAttribute("data-fighter"), away: Math.round(away) }];
  });
  return counters.sort((a, b) => a.away - b.away)[0]?.name ?? null;
}

/** @param {import("./board.js").Board} board */
export function listen(board) {
  const { element, camera } = board;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{name: string | null, pixel: Point, spot: Point, grabbed: boolean, moved: boolean} | null} */
  let press = null;

  element.addEventListener("pointerdown", (event) => {
    const [name, pixel] = [fighterUnder(event), pixelOf(event)];
    fingers.set(event.pointerId, pixel);
    element.classList.add("by-pointer");
    element.setPointerCapture(event.pointerId);
    const grabbed = event.button === 0 && board.gestures.grabs(name);
    const alone = fingers.size === 1;
    press = alone
      ? { name, pixel, spot: camera.metresAt(pixel), grabbed, moved: event.button !== 0 }
      : null;
  });

  element.addEventListener("pointermove", (event) => {
    const [pixel, last] = [pixelOf(event), fingers.get(event.pointerId)];
    if (!last) return board.gestures.hover(fighterUnder(event), camera.metresAt(pixel));
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (press && !press.moved && gap(pixel, press.pixel) < DRAG_PIXELS) return;
    fingers.set(event.pointerId, pixel);
    if (press) press.moved = true;
    if (other) camera.zoomBy(gap(pixel, other) / (gap(last, other) || 1), other);
    else if (press?.grabbed)
      board.gestures.drag(press.name, press.spot, camera.metresAt(pixel), false);
    else camera.pan(pixel[0] - last[0], pixel[1] - last[1]);
  });

  element.addEventListener("pointerup", (event) => {
    const spot = camera.metresAt(pixelOf(event));
    if (press && !press.moved) board.gestures.tap(press.name, spot);
    else if (press?.grabbed) board.gestures.drag(press.name, press.spot, spot, true);
  });

  element.addEventListener("lostpointercapture", (event) => {
    fingers.delete(event.pointerId);
    press = null;
  });

  // A browser rings a focused drawing even after a click.
  for (const kind of ["keydown", "blur"])
    element.addEventListener(kind, () => element.classList.remove("by-pointer"));

  element.addEventListener("contextmenu", (event) => event.preventDefault());

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), pixelOf(event));
    },
    { passive: false },
  );

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) camera.pan(-60 * arrow[0], -60 * arrow[1]);
    else if (arrow) {
      board.cursor = board.plane.stepFrom(board.cursor, arrow);
      camera.reveal(board.cursor);
      board.gestures.step(board.cursor);
    } else if (event.key === "+" || event.key === "=") camera.zoomBy(1.3);
    else if (event.key === "-") camera.zoomBy(1 / 1.3);
    else if (event.key === "0") camera.fit();
    else if (!board.gestures.key(event.key.toLowerCase(), board.cursor)) return;
    event.preventDefault();
  });
}
