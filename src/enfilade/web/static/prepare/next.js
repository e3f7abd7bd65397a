// The next fight: who goes on from this one, and to where.

import { html } from "../dom.js";
import { field, grid, input } from "../fields.js";
import { get, reported, send } from "../server.js";
import { form, hint } from "./form.js";

/** @param {import("./prepare.js").Prepare} prepare */
export async function askWhoGoesOn(prepare) {
  /** @type {Situation | null} */
  const now = await reported(get("state"));
  if (!now) return;
  const fighters = Object.entries(now.fighters);
  const sides = [...new Set(fighters.map(([, one]) => one.side))].map((side) => {
    const own = fighters.filter(([, one]) => one.side === side);
    const survivors = own.filter(([, one]) => !one.down && one.state !== "surrendered");
    const [choices, ticked] = [own, survivors].map((all) => all.map(([name]) => name));
    return input(field(side, "choice", { many: true, choices }), ticked);
  });
  const { in_play, view } = prepare.draft;
  const mayJoin = !in_play && view.situation.ruleset === now.ruleset;
  const choices = [...(mayJoin ? ["the draft"] : []), "an empty map", "this map"];
  const onto = input(field("onto", "choice", { choices, required: true, wide: true }), null);
  const carry = () => {
    const body = { fighters: sides.flatMap((side) => side.read() ?? []), onto: onto.read() };
    prepare.board.reframe();
    return prepare.ask(() => send("draft/next", { ...body, version: prepare.draft.version }));
  };
  const about = hint(
    "They keep their wounds, rounds and gear. ",
    mayJoin && "In the draft, each takes the place of a fighter of the same name. ",
    !in_play && "Undo brings the draft back as it is now.",
  );
  const content = [html("h3", {}, "Who goes on?"), grid([...sides, onto]), about];
  form("Next fight", content, carry, {}, "Carry them over");
}
