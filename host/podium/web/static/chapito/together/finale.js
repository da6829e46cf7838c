// Everybody wins, or the table does. Either way there is an album.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { parade } from "../../lib/parade.js";
import { captions } from "../../lib/ringmaster.js";
import { button, panel } from "../../lib/widgets.js";
import { confetti } from "../finale.js";
import { polaroid } from "../moments.js";
import { cardText } from "../words.js";

/** @import { App } from "./types.js" */

/** @param {App} app */
export function finale(app) {
  const { outcome, album, goal, moves_left, seat } = app.view;
  const won = outcome === "won";
  const margin = won
    ? t("together.to_spare", { count: moves_left })
    : t("together.missed", { count: goal - album.length });
  const photos = album.map((photo) => polaroid(photo, h("small", cardText(photo.card))));
  return h(
    ".page.finale",
    { key: "finale" },
    won && confetti(),
    h(
      ".curtain-call.together-end",
      h("h2.poster-title", { "aria-live": "polite" }, won && icon("trophy"), " ", t(`together.${outcome}`)),
      h("p", margin),
      won && parade(),
      seat === null && whatNext(app),
    ),
    seat === null && captions(),
    photos.length > 0 && panel(t("finale.album"), h(".album", photos)),
  );
}

/** @param {App} app */
function whatNext(app) {
  const { undo } = app.state.game;
  return h(
    ".row.centre",
    button(t("finale.again"), () => app.playAgain(), { icon: "play", look: "big gold" }),
    button(t("finale.other"), () => app.host("quit"), { icon: "home" }),
    undo && button(t(`fix.undo_${undo}`), () => app.undo(), { icon: "undo" }),
  );
}
