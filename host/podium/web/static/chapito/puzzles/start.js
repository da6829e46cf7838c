// A name, then Start.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { sameName } from "../../lib/names.js";
import { button, panel } from "../../lib/widgets.js";
import { changeOptions, optionsOf, startFrame } from "../../start/form.js";

/** @import { Home, Offer } from "./types.js" */

const GAME = "puzzles";

/** @param {string} player */
const choose = (player) => changeOptions(GAME, { player });

/** @param {Home} app */
export function startForm(app) {
  const { soloist, players } = app.state.start_list;
  const listed = players.filter(({ name, bot }) => name.trim() && !bot).map(({ name }) => name);
  const { player } = optionsOf(app, GAME, { player: soloist || (listed[0] ?? "") });
  const unnamed = t("start.player_name", { number: 1 });
  const onstart = () => app.start({ player: player.trim() || unnamed }, { clear_table: true });
  const box = h("input", {
    type: "text",
    maxlength: 24,
    value: player,
    placeholder: unnamed,
    "aria-label": t("puzzle.who"),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => choose(target.value),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.isComposing && onstart(),
  });
  const front = panel(t("puzzle.who"), box, regulars(app, listed), h("p.hint", t("puzzle.who_hint")));
  return h(".puzzle-start", startFrame({ front, onstart }));
}

/** Whoever has stars already, or is on the start list, need not type. @param {Home} app @param {string[]} listed */
function regulars(app, listed) {
  const starred = /** @type {Offer} */ (app.state.offers.puzzles).solvers;
  const others = listed.filter((name) => !starred.some((each) => sameName(each.name, name)));
  /** @param {string} name @param {string} label @param {string} icon */
  const pick = (name, label, icon) => button(label, () => choose(name), { icon, look: "small" });
  const buttons = [
    ...starred.map(({ name, stars: count }) => pick(name, t("puzzle.won", { name, count }), "star")),
    ...others.map((name) => pick(name, name, "person")),
  ];
  return buttons.length > 0 && h(".row", buttons);
}
