// Files dropped on the page, and what became of them.

import { dialog, html, toast } from "../dom.js";
import { field, grid, input } from "../fields.js";
import { request } from "../server.js";
import { sentence } from "../words.js";
import { valueAt } from "./document.js";
import { ask, form, hint } from "./form.js";

/** @typedef {import("./prepare.js").Prepare} Prepare */

const TABLES = /\.(csv|tsv|txt|xls[xm]?|ods)$/i;
const ENCOUNTERS = /\.(toml|zip)$/i;
const MAP_OPTIONS = [
  field("cell", "length"),
  field("level", "text"),
  field("keep_outside", "flag"),
];
const TABLE_OPTIONS = [
  field("kind", "choice", { choices: ["fighters", "weapons"], required: true }),
  field("sheet", "text"),
  field("unit", "choice", { choices: ["m", "ft", "yd"] }),
  field("decimal", "choice", { choices: ["point", "comma"] }),
  field("column", "text", { default: "Theirs=ours; …" }),
  field("default", "text", { default: "side=red; …" }),
  field("skip_bad", "flag"),
];

/** A picture that comes with a map or an encounter is its picture. @param {Prepare} prepare @param {File[]} files */
export async function takeFiles(prepare, files) {
  const tables = files.filter((file) => TABLES.test(file.name));
  const pictures = files.filter((file) => file.type.startsWith("image/"));
  const others = files.filter((file) => !tables.includes(file) && !pictures.includes(file));
  if (pictures.length > 1 || others.length > 1)
    return toast("Drop one map or encounter at a time, with one picture at most.");
  if (others.length) await takeMap(prepare, others[0], pictures[0]);
  else if (pictures.length) await takePicture(prepare, pictures[0]);
  for (const file of tables) await takeTable(prepare, file);
}

/** The uploads that changed nothing, and so left nothing to undo. @type {WeakSet<Prepared>} */
const idle = new WeakSet();

/** @param {Prepare} prepare @param {File} file @param {Data} options @param {File} [picture] */
function upload(prepare, file, options, picture) {
  const given = Object.entries({ ...options, picture_from: picture && file.size });
  const query = new URLSearchParams([
    ["name", file.name.slice(-200)],
    ...given.flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]])),
  ]);
  const body = picture ? new Blob([file, picture]) : file;
  prepare.board.reframe();
  return prepare.ask(async () => {
    const draft = await (await request(`draft/file?${query}`, { method: "POST", body })).json();
    if (draft.version === prepare.draft.version) idle.add(draft);
    return draft;
  }, false);
}

/** @param {Prepare} prepare @param {File} file */
async function takePicture(prepare, file) {
  await prepare.settled();
  const { walls, zones, picture } = prepare.board.scenery;
  const awaited = !picture && valueAt(prepare.draft.document, "map", "image");
  if (awaited || walls.length + zones.length === 0)
    return upload(prepare, file, { walls: Boolean(awaited) });
  const answers = ["Keep the walls", "Start a new map"];
  const answer = await ask(
    file.name,
    "The draft has walls or zones already. Is this a picture of that map? The fighters stay either way.",
    picture ? answers : answers.toReversed(),
  );
  if (answer) return upload(prepare, file, { walls: answer === answers[0] });
}

/** @param {Prepare} prepare @param {File} file @param {File} [picture] */
async function takeMap(prepare, file, picture) {
  const again = (/** @type {Data} */ options) => upload(prepare, file, options, picture);
  if (!(await again({})) || !prepare.draft.summary) return;
  if (ENCOUNTERS.test(file.name)) showSummary(prepare.draft.summary);
  else await offerAgain(prepare, MAP_OPTIONS, {}, again);
}

/** @param {Prepare} prepare @param {File} file */
async function takeTable(prepare, file) {
  const again = (/** @type {Data} */ options) => upload(prepare, file, options);
  const weapons = /weapon|gun|gear|arms/i.test(file.name);
  const all = TABLE_OPTIONS.map((one) =>
    input(one, one.key === "kind" && weapons ? "weapons" : null),
  );
  let taken = false;
  const about = hint("A row for each fighter or weapon, under a row of headings.");
  const box = form(
    file.name,
    [about, grid(all)],
    async () => (taken = await again(read(all))),
    {},
    "Import",
  );
  await closing(box);
  if (taken) await offerAgain(prepare, TABLE_OPTIONS, read(all), again);
}

/**
 * The summary, with the import's options. Importing again takes the place of the last import.
 * @param {Prepare} prepare @param {Field[]} fields @param {Data} options
 * @param {(options: Data) => Promise<boolean>} again
 */
async function offerAgain(prepare, fields, options, again) {
  const { summary } = prepare.draft;
  if (!summary) return;
  const all = fields.map((one) => input(one, options[one.key]));
  const made = !idle.has(prepare.draft);
  let redone = false;
  async function save() {
    if (!all.some((one) => one.changed())) return true;
    if (made && !(await prepare.step("undo"))) return false;
    redone = await again(read(all));
    if (made && !redone) await prepare.step("redo");
    return redone;
  }
  const content = [lines(summary), html("h3", {}, "To import it otherwise"), grid(all)];
  const box = form(sentence(summary.format), content, save, {}, "Done");
  /** @type {HTMLElement} */ (box.querySelector(".primary")).focus();
  await closing(box);
  if (redone) await offerAgain(prepare, fields, read(all), again);
}

/** @param {import("../fields.js").Input[]} all */
const read = (all) => Object.fromEntries(all.map((one) => [one.field.key, one.read()]));

/** @param {HTMLDialogElement} box */
const closing = (box) => new Promise((closed) => box.addEventListener("close", closed));

/** @param {Summary} summary */
export const showSummary = (summary) => dialog(sentence(summary.format), lines(summary));

/** @param {Summary} summary */
function lines({ taken, approximated, left_out }) {
  const parts = Object.entries({ Taken: taken, Approximated: approximated, "Left out": left_out });
  return parts.map(
    ([title, all]) =>
      all.length > 0 && [
        html("h3", {}, title),
        html(
          "ul",
          {},
          all.map((line) => html("li", {}, line)),
        ),
      ],
  );
}

export async function download() {
  const response = await request("draft/file");
  const name = response.headers.get("content-disposition")?.match(/filename="(.*)"/)?.[1];
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
