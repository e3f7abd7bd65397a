// The GM's bringing a fighter into a fight that has begun.

import { hasPlaces } from "../board/board.js";
import { amend, dialog, html, toast } from "../dom.js";
import { field, grid, input } from "../fields.js";
import { get, reported } from "../server.js";
import { sentence } from "../words.js";

/** What a newcomer does not take from the fighter that it is like. */
const OWN = [
  "name",
  "side",
  "at",
  "elevation",
  "loaded",
  "spare",
  "status",
  "player",
  "arrives",
  "owner",
];

/** @param {import("./play.js").Play} play @param {string} side @param {Point | null} place */
export async function addFighter(play, side, place) {
  const { fighters } = play.view.situation;
  const names = Object.keys(fighters);
  const model = names.findLast((name) => fighters[name].side === side) ?? names[0];
  const stated = (/** @type {string} */ fighter) => reported(get("fighter", { fighter }));
  const first = await stated(model);
  if (!first) return;
  const isTaken = (/** @type {string} */ name) =>
    names.some((one) => one.localeCompare(name, undefined, { sensitivity: "accent" }) === 0);
  let number = 1;
  while (isTaken(`${sentence(side)} ${number}`)) number++;

  const required = { required: true };
  const sides = play.view.controls?.sides ?? [];
  const weapons = first.sheet.keys.find((/** @type {Field} */ one) => one.key === "weapon");
  const form = {
    name: input(field("name", "text", required), `${sentence(side)} ${number}`),
    side: input(field("side", "text", { choices: sides, ...required }), side),
    like: input(field("stats_like", "choice", { choices: names, ...required }), model),
    weapon: input(weapons, first.values.weapon),
    ...(hasPlaces(play.view) && { at: input(field("at", "place", required), place) }),
  };
  const onchange = async () => form.weapon.write((await stated(form.like.read()))?.values.weapon);
  amend(form.like.element, { onchange });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const name = form.name.read();
    if (isTaken(name)) return toast(`There is already someone named ${name}.`);
    const like = await stated(form.like.read());
    if (!like) return;
    const table = {
      ...Object.fromEntries(Object.entries(like.values).filter(([key]) => !OWN.includes(key))),
      ...{ side: form.side.read(), weapon: form.weapon.read(), at: form.at?.read() ?? null },
    };
    if (await play.edit(name, [[[], table]])) box.close();
  }

  const box = dialog(
    "Add a fighter",
    html(
      "form",
      { onsubmit },
      grid(Object.values(form)),
      html("footer", {}, html("button", { class: "primary" }, "Add")),
    ),
  );
}
