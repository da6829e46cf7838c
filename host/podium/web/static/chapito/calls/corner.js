// The prompter's corner with real cards: a tap on a name calls, and the last call can be undone or checked.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { button, panel } from "../../lib/widgets.js";
import { card } from "../cards.js";
import { medal } from "../emblems.js";
import { polaroid } from "../moments.js";
import { playerName } from "../players.js";
import { cardText, nameOf, verdictText } from "../words.js";
import { checkButton } from "./check.js";
import { call } from "./send.js";

/** @import { App, Player } from "../types.js" */

const LIT_CARDS_SHOWN = 4;

/** @param {App} app */
export function realCardsCorner(app) {
  const { players, deck, last_call } = app.view;
  const lit = (deck ?? []).filter((face) => face.lit);
  /** @param {Player} player @param {number} seat */
  const nameButton = ({ name, emblem }, seat) =>
    h("button.button.gold", { type: "button", onclick: () => call(app, seat) }, medal(emblem), playerName(name));
  const hintKey = app.state.host?.reads_tags ? "hand.referee" : "hand.referee_no_tags";
  return panel(
    t(players.length ? "call.tap_name" : "hand.spot"),
    players.length ? h(".peeks.names", { class: { many: players.length > 3 } }, players.map(nameButton)) : h("p", t(hintKey)),
    lit.length > 0 && [
      h("h3", t("hand.holding")),
      h(
        ".matches",
        lit.slice(0, LIT_CARDS_SHOWN).map((face) => card(face)),
      ),
      lit.length > LIT_CARDS_SHOWN && h("p.hint", t("hand.more", { count: lit.length - LIT_CARDS_SHOWN })),
    ],
    lastCall(app),
    !last_call && checkButton(app, false),
  );
}

/** It lies below the names, so that they never move under a finger. @param {App} app */
function lastCall(app) {
  const { last_call: verdict } = app.view;
  if (!verdict) return null;
  const name = nameOf(app.view, verdict.seat);
  const photo = app.view.album.find(({ n }) => n === verdict.n);
  const detail = verdict.good ? verdict.card && cardText(verdict.card) : verdictText({ ...verdict, params: { name, ...verdict.params } });
  return h(
    ".last-call",
    { key: verdict.n, class: { good: verdict.good } },
    verdict.good && name && h("strong", t("call.point", { name })),
    detail && h("p", detail),
    lastCallTools(app),
    photo && polaroid(photo),
  );
}

/** @param {App} app */
export function lastCallTools(app) {
  const { last_call, album } = app.view;
  if (!last_call) return null;
  const undoable = app.state.game.undo === "photo" && album.at(-1)?.n === last_call.n;
  return h(
    ".call-tools",
    undoable && button(t("call.undo"), () => app.host("undo"), { icon: "undo", look: "small" }),
    checkButton(app, true),
  );
}
