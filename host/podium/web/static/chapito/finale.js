// The curtain call: the winners, the scores, and the album of every photo taken.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { parade } from "../lib/parade.js";
import { captions } from "../lib/ringmaster.js";
import { button, panel } from "../lib/widgets.js";
import { checkButton, checkDialog } from "./calls/check.js";
import { polaroid } from "./moments.js";
import { scoreboard, winnersText } from "./players.js";
import { cardText, nameOf } from "./words.js";

const CONFETTI = 36;
const GOLDEN_FRACTION = 0.618; // scatters evenly, and the same at every redraw

export function finale(app) {
  const { view } = app;
  return h(
    ".page.finale",
    { key: "finale" },
    confetti(),
    h(
      ".curtain-call",
      h("h2.poster-title", { "aria-live": "polite" }, icon("trophy"), " ", winnersText(view)),
      parade(),
      view.seat === null && whatNext(app),
    ),
    view.seat === null && [captions(), checkDialog(app)],
    scoreboard(view, app.state.game.bots ?? []),
    panel(
      t("finale.album"),
      h(
        ".album",
        view.album.map((photo) =>
          polaroid(photo, h("strong", nameOf(view, photo.seat)), photo.card && h("small", cardText(photo.card))),
        ),
      ),
    ),
  );
}

function whatNext(app) {
  const { undo } = app.state.game;
  return h(
    ".row.centre",
    button(t("finale.again"), () => app.playAgain(), { icon: "play", look: "big gold" }),
    button(t("finale.other"), () => app.host("quit"), { icon: "home" }),
    undo && button(t(`fix.undo_${undo}`), () => app.undo(), { icon: "undo" }),
    app.view.last_call && checkButton(app, true),
  );
}

export function confetti() {
  const fleck = (_, index) =>
    h("i", { style: { "--across": (index * GOLDEN_FRACTION) % 1, "--late": index / CONFETTI } });
  return h(".confetti", { "aria-hidden": true }, Array.from({ length: CONFETTI }, fleck));
}
