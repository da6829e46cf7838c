// The co-operative game under way: the moves left, the photos taken and the open cards.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { button } from "../../lib/widgets.js";
import { cardsPanel, phoneScreen, sharedScreen } from "../goals/screens.js";
import { medal } from "../emblems.js";
import { acceptLabel, haltPrompt } from "../halt.js";
import { isDropUnheard } from "../handling.js";
import { local } from "../local.js";
import { flash } from "../moments.js";
import { stars } from "../players.js";
import { whyButton } from "../why.js";
import { finale } from "./finale.js";

/** @import { App, View } from "./types.js" */

/** @param {App} app */
export function screen(app) {
  return app.view.outcome ? finale(app) : sharedScreen(app, parts(app));
}

/** @param {App} app */
export function phone(app) {
  return app.view.outcome ? finale(app) : phoneScreen(app, parts(app));
}

/** @param {App} app */
function parts(app) {
  flashNewPhoto(app);
  const { view } = app;
  const { name, emblem } = view.players[view.turn];
  const onLaptop = view.seat === null;
  const accepting = view.accepting_costs ? t("together.accept") : acceptLabel(view.halt);
  return {
    headline: t(onLaptop ? "turn.of" : view.seat === view.turn ? "turn.yours" : "turn.other", { name }),
    sign: medal(emblem),
    score: score(view),
    middle: view.halt
      ? h(".column.grow", view.halt.fall === view.fall && fallNews(app), haltPrompt(app, accepting))
      : cardsPanel(fallNews(app) ?? h("h2", t("together.cards")), view.cards),
  };
}

/** A card is replaced as soon as it matches, so it is shown once more with its photo. @param {App} app */
function flashNewPhoto(app) {
  const { album } = app.view;
  const here = local(app);
  const photo = album.at(-1);
  if (photo && album.length > (here.photos ?? album.length)) {
    const verdict = { n: album.length, seat: photo.seat, good: true, card: photo.card, key: "holds", params: {} };
    flash(app, { key: verdict.n, verdict });
  }
  here.photos = album.length;
}

/** @param {View} view */
function score({ moves_left, budget, album, goal }) {
  const count = album.length;
  return h(
    "section.panel.goals-score.together-score",
    h("p.goals-count", h("strong", { key: moves_left }, moves_left), t("together.left", { count: moves_left })),
    h(
      ".column.grow",
      h(
        ".together-moves",
        { "aria-hidden": true },
        Array.from({ length: budget }, (_, index) => h("i", { class: { left: index < moves_left } })),
      ),
      h(".together-photos", stars(count, goal), h("strong", t("together.photos", { count, goal }))),
    ),
  );
}

/** @param {App} app */
function fallNews(app) {
  if (!app.view.can_forgive || isDropUnheard(app)) return null;
  const { fall } = app.view;
  const forgive = button(t("together.no_fall"), () => app.act({ do: "cancel_penalty", fall }), { icon: "undo", look: "small" });
  return h(
    ".fall-news",
    { role: "status" },
    h("strong", t("together.fall", { count: app.view.fall_cost })),
    app.view.seat === null && h(".asides", forgive, whyButton("penalty", fall)),
  );
}
