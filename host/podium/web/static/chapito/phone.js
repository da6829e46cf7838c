// A phone: its own hand, and a big Photo! button.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { pickRow } from "./calls/picks.js";
import { call, claim, freeze, hasRealCards, photoButton } from "./calls/send.js";
import { card } from "./cards.js";
import { returnChoices } from "./corrections.js";
import { medal } from "./emblems.js";
import { finale } from "./finale.js";
import { moment, noteVerdicts } from "./moments.js";
import { stars, turnText } from "./players.js";

export function phone(app) {
  noteVerdicts(app);
  const { view } = app;
  if (view.phase === "over") return finale(app);
  const me = view.players[view.seat];
  const { emblem } = view.frozen ? me : view.players[view.winners[0] ?? view.turn];
  return h(
    ".pocket",
    { key: "pocket", class: { calling: Boolean(view.frozen) } },
    h("h2.marquee", { "aria-live": "polite", class: { mine: view.turn === view.seat } }, medal(emblem), headline(app)),
    h(".pocket-score", medal(me.emblem), stars(me.score, me.target)),
    me.hand
      ? h(
          ".hand",
          me.hand.map((face) => card(face, { captioned: true, onclick: () => claim(app, null, face.id) })),
        )
      : realCards(app),
    h(
      ".pocket-call",
      photoButton(() => (hasRealCards(view) ? call(app, null) : freeze(app, false))),
      view.frozen && me.hand && button(t("pocket.done"), () => app.act({ do: "done" }), { icon: "check", look: "green" }),
    ),
    view.penalty?.seat === view.seat && returnChoices(view.penalty, (action) => app.act(action)),
    moment(app),
  );
}

function headline(app) {
  const { view } = app;
  if (app.state.game.paused) return t("pause.title");
  if (view.waiting.some(({ seat }) => seat === view.seat)) return t("pocket.waiting");
  if (view.frozen) return t("photo.which");
  return view.halt ? t(`halt.${view.halt.reason}`) : turnText(view);
}

function realCards(app) {
  const picks = app.view.frozen?.picks ?? [];
  return h(".column.pocket-deck", picks.length ? picks.map((pick) => pickRow(app, pick)) : h("p.centre", t("hand.printed")));
}
