// Following the table, and changing between playing and preparing.

import { Board } from "./board/board.js";
import { button, byId, fill } from "./dom.js";
import { Play } from "./play/play.js";
import { asking } from "./play/prompt.js";
import { Prepare } from "./prepare/prepare.js";
import { follow, get, reported, token } from "./server.js";
import { offerTips } from "./tips.js";
import { sentence } from "./words.js";

const board = new Board();
/** @type {Play | null} */
let play = null;
/** @type {Prepare | null} */
let preparing = null;
let arrived = false;

/** @param {Update} update */
async function onupdate({ view, first, events }) {
  const reference =
    play?.reference.name === view.situation.ruleset ? play.reference : await get("ruleset");
  if (!preparing) await board.load(view, false);
  const opening = !play;
  play ??= new Play(board, view, reference, prepare);
  const [fresh, same] = [
    !opening && first === play.log.length,
    !opening && view.version === play.view.version,
  ];
  [play.view, play.reference, play.log.rules] = [view, reference, reference.rules];
  if (same && !document.querySelector("[aria-busy]")) return;
  if (opening) {
    byId("table").hidden = false;
    play.enter();
  }
  play.log.replaceFrom(first, events);
  if (preparing) return;
  showPlay(play, fresh ? events.length : 0);
  if (
    opening &&
    view.controls &&
    (!view.controls.sides.length || sessionStorage.getItem("preparing") === token())
  )
    await prepare();
}

/** @param {Play} play @param {number} fresh */
function showPlay(play, fresh) {
  const { name, ruleset } = play.view.situation;
  const asked = asking(play.view.situation);
  play.show(fresh);
  entitle(name, `${ruleset} · ${play.reference.title}`, asked && `${asked} · `);
  tabs({ act: "Act", fighters: "Fighters", log: "Log" }, asked);
}

async function prepare(next = false) {
  const opened = await reported(Prepare.open(board, entitle, resume));
  if (!opened) return;
  play?.leave();
  preparing = opened;
  sessionStorage.setItem("preparing", token());
  document.body.classList.add("preparing");
  tabs({ act: "Encounter", fighters: "Fighters" });
  await preparing.enter(next);
}

async function resume() {
  if (!play) return;
  sessionStorage.removeItem("preparing");
  // A fight that has just begun may have arrived while its map was being fetched.
  for (let view; view !== play.view; ) await board.load((view = play.view), false);
  preparing = null;
  document.body.classList.remove("preparing");
  board.reframe();
  play.enter();
  showPlay(play, 0);
}

/** @param {string} title @param {string} subtitle */
function entitle(title, subtitle, alert = "") {
  fill(byId("title"), title);
  fill(byId("subtitle"), subtitle);
  document.title = `${alert}${title} · Enfilade`;
}

/**
 * The panels that a phone shows one at a time.
 * @param {Record<string, string>} panels @param {string} asked what is waiting under the first
 */
function tabs(panels, asked = "") {
  const { dataset } = document.body;
  if (!((dataset.tab ?? "") in panels)) dataset.tab = "act";
  const open = (/** @type {string} */ id) => {
    dataset.tab = id;
    tabs(panels, asked);
  };
  fill(
    byId("tabs"),
    asked && dataset.tab !== "act" && button(asked, () => open("act"), { class: "summons" }),
    Object.entries(panels).map(([id, words]) =>
      button(words, () => open(id), { "aria-pressed": String(id === dataset.tab) }),
    ),
  );
}

/** @param {import("./server.js").Failure | null} failure */
function onstatus(failure) {
  const shutOut =
    failure !== null && (failure.status === 401 || failure.status === 403 || !arrived);
  arrived ||= failure === null;
  byId("table").hidden = shutOut;
  fill(byId("notice"), shutOut && sentence(failure.message));
  fill(byId("connection"), failure && !shutOut && "Reconnecting…");
}

offerTips();
addEventListener("hashchange", () => location.reload());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") (preparing ?? play)?.putAway();
});
// A file dropped by mistake must not replace the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
addEventListener("drop", (event) => preparing?.takeFiles([...(event.dataTransfer?.files ?? [])]));

if (token()) follow(onupdate, onstatus);
else
  fill(
    byId("notice"),
    "This table is entered by a link of your own. Ask the GM for yours; the GM’s is printed where the table was started.",
  );
