// The poster: pick a game, then fill in that game's own form.

import { block } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { has, list, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, choice, confirmation, panel } from "../lib/widgets.js";
import { endHint } from "../start/starting.js";

let ending = false;

export function home(app) {
  const { simulated, ready, has_real_table } = app.state.host;
  const games = Object.values(app.games);
  const others = games.filter(({ listing }) => !listing.featured).map((game) => bill(app, game));
  return h(
    ".page.home",
    underWay(app),
    h(
      ".billing",
      games.filter(({ listing }) => listing.featured).map((game) => bill(app, game)),
      others.length > 0 && h(".sideshows", { role: "group", "aria-label": t("home.more") }, others),
    ),
    has_real_table && (simulated || ready)
      ? simulated && h("p.centre", t("home.simulated"))
      : panel(null, sourceRow(app)),
    simulated || ready || app.games[app.picked].listing.podiums !== "stacks"
      ? h("div", { key: app.picked }, app.games[app.picked].startForm(app))
      : notReady(app),
  );
}

function bill(app, { listing: { name }, mascots = [] }) {
  return h(
    "button.bill",
    { type: "button", "aria-pressed": app.picked === name, onclick: () => (app.picked = name) },
    h(
      "span.bill-cast",
      mascots.map((character) => block(character, { alt: "" })),
    ),
    h("span.bill-words", h("strong", t(`game.${name}`)), has(`home.${name}`) && h("span", t(`home.${name}`))),
  );
}

function underWay(app) {
  const { game } = app.state;
  if (!game || game.over) return null;
  return h(
    ".panel.under-way",
    { key: "under-way" },
    icon("pause"),
    h(
      "p.grow",
      h("strong", t("home.under_way", { game: t(`game.${game.name}`) })),
      " ",
      list(game.players),
    ),
    button(t("bar.game"), () => app.go("game"), { icon: "play", look: "green" }),
    button(t("home.end"), () => (ending = true), { icon: "close" }),
    ending &&
      confirmation({
        title: t("home.end"),
        text: endHint(game.name),
        yes: t("home.end_yes"),
        onyes: () => app.host("quit"),
        onclose: () => (ending = false),
      }),
  );
}

function notReady(app) {
  return h(
    ".panel.centre",
    { key: "not-ready" },
    h("h2", t("home.not_ready")),
    h("p", t("home.not_ready_hint")),
    button(t("source.set_up"), () => app.go("setup"), { icon: "wrench", look: "big gold" }),
  );
}

export function sourceRow(app) {
  const sources = [
    { value: true, label: t("source.simulated"), icon: "laptop" },
    { value: false, label: t("source.real"), icon: "stack" },
  ];
  return h(
    ".row.source",
    choice(t("source.title"), sources, app.state.host.simulated, (simulated) => app.host("source", { simulated })),
    button(t("source.set_up"), () => app.go("setup"), { icon: "wrench" }),
  );
}
