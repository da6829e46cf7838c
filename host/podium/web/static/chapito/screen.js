// The shared screen during a game: the players, the stage, and the prompter's corner with the Photo! button.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { captions } from "../lib/ringmaster.js";
import { button } from "../lib/widgets.js";
import { checkDialog } from "./calls/check.js";
import { realCardsCorner } from "./calls/corner.js";
import { frozenDialog } from "./calls/dialog.js";
import { freeze, photoButton } from "./calls/send.js";
import { correctionsDialog } from "./corrections.js";
import { medal } from "./emblems.js";
import { fallButton } from "./fall-button.js";
import { finale } from "./finale.js";
import { fixDialog } from "./fix.js";
import { heldUpText } from "./halt.js";
import { handsCorner, openHands } from "./hands.js";
import { local } from "./local.js";
import { moment, noteVerdicts, polaroid } from "./moments.js";
import { hasKeys, hearPresses } from "./one-press.js";
import { scoreboard, turnText } from "./players.js";
import { fallNews, prompt, unheardDrop } from "./prompts.js";
import { stage } from "./stage.js";
import { whyDialog } from "./why.js";
import { nameOf } from "./words.js";

export function screen(app) {
  noteVerdicts(app);
  hearPresses(app);
  const { view } = app;
  if (view.phase === "over") return finale(app);
  const here = local(app);
  return h(
    ".ring.chapito",
    { key: "ring", class: { "no-players": view.mode === "referee", open: view.open_hands } },
    view.open_hands
      ? openHands(app)
      : view.mode !== "referee" && h(".ring-players", scoreboard(view, app.state.game.bots), latestPhoto(view)),
    h(".ring-middle", marquee(app), stage(app), moment(app), captions()),
    h(
      ".ring-side",
      h(".corner", unheardDrop(app) ?? fallNews(app), prompt(app) ?? (view.mode === "hands" ? handsCorner(app) : realCardsCorner(app))),
      h(
        ".ring-controls",
        photoButton(() => freeze(app, hasKeys(view)), t("photo.space")),
        h(
          ".ring-tools",
          fallButton(app),
          button(t("fix.open"), () => (here.dialog = "corrections"), { icon: "wrench" }),
          button(t("fix.pause"), () => app.host("pause"), { icon: "pause" }),
        ),
      ),
    ),
    !app.state.game.paused && [frozenDialog(app), checkDialog(app), correctionsDialog(app), fixDialog(app), whyDialog()],
  );
}

/** What must be read from across the table: whose turn it is, unless play is held up. */
function marquee(app) {
  const held = heldUpText(app);
  const text = held ?? turnText(app.view);
  const alarm = app.view.halt?.illegal;
  const player = !held && app.view.players[app.view.winners[0] ?? app.view.turn];
  const words = h("span", { key: text, style: { "--letters": text.length } }, player && medal(player.emblem), text);
  return h("h2.marquee", { "aria-live": "polite", class: { alarm } }, words);
}

function latestPhoto(view) {
  const photo = view.album.at(-1);
  if (!photo || view.players.length > 4) return null;
  return h(".latest-photo", { key: photo.n }, polaroid(photo, h("strong", nameOf(view, photo.seat))));
}
