// Up to release 1.1.0 the browser kept the start forms. Their names and options move to the host.

import { recall, remember } from "../lib/remember.js";
import { changeOptions } from "../start/form.js";

/** @import { App } from "../lib/page.js" */

let isDone = false;

/** The options stay in the browser until the host has its own, which is when their game is first played. @param {App} app */
export function takeOverEarlierForms(app) {
  if (isDone) return;
  isDone = true;
  const { players = [], ...kept } = recall("chapito") ?? {};
  const { holding, target, easy, openHands, restButtons } = kept;
  const { chapito, together } = app.state.start_list.options;
  const typed = players.flatMap((/** @type {{name: string, bot?: boolean}} */ { name, bot }) => (bot ? [] : [name]));
  listNames(app, typed.some(Boolean) ? typed : (recall("together") ?? recall("puzzles") ?? []));

  const isNews = holding && !("easy" in chapito);
  if (isNews) {
    const mode = ["screen", "phones"].includes(holding) ? "hands" : holding;
    const with_phones = holding === "phones" || null;
    changeOptions("chapito", { mode, target, easy, open_hands: openHands, rest_buttons: restButtons, with_phones });
  }
  const level = "level" in together ? null : recall("together-level");
  if (level) changeOptions("together", { level });
  const left = { chapito: isNews ? kept : null, "together-level": level, together: null, puzzles: null };
  for (const [key, value] of Object.entries(left)) if (recall(key)) remember(key, value);
}

/** @param {App} app @param {string[]} names */
function listNames(app, names) {
  const { players, next_id } = app.state.start_list;
  if (players.some(({ name }) => name)) return;
  names.forEach((name, at) => app.host("name_player", { player: players[at]?.id ?? next_id + at - players.length, name }));
}
