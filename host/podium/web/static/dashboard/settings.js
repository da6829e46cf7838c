// Backstage: sound, language, podiums, decks and the launcher. The troupe's own page is troupe.js.

import { ask } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { languageChoice } from "../lib/frame.js";
import { has, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { ringmasterChoices } from "../lib/ringmaster.js";
import { button, choice, fileButton, notice, panel, toggle } from "../lib/widgets.js";
import { fallsPanel } from "./fall-calls.js";
import { sourceRow } from "./home.js";
import { askBeforeLosing, lostDeckQuestion } from "./lost-deck.js";
import { pairingPanel } from "./pairing.js";
import { paperChoice, printLink, printWarning } from "./printing.js";
import { reportsPanel } from "./reports.js";
import { troupe } from "./troupe.js";

const deckProblems = {};

export function settings(app) {
  return h(
    ".page",
    h("h2.poster-title", t("settings.title")),
    h(".columns", soundPanel(app), fallsPanel(app), laptopPanel(app), cardsPanel(app), pairingPanel(app)),
    troupe(app),
    reportsPanel(app),
    lostDeckQuestion(),
  );
}

function soundPanel(app) {
  const { volume, muted, penalty, penalties, sounds_folder } = app.state.settings;
  const setAndHear = async (change, sound) => (await app.host("settings", change)) && app.host("try_sound", { sound });
  const onchange = ({ target }) => setAndHear({ volume: target.value / 100 }, "turn");
  const label = (value) => (has(`sound.${value}`) ? t(`sound.${value}`) : value);
  const options = [...penalties, "random"].map((value) => ({ value, label: label(value) }));
  return panel(
    t("sound.title"),
    toggle(t("sound.on"), !muted, (on) => app.host("settings", { muted: !on })),
    h(
      "label.field",
      t("sound.volume"),
      h("input", { type: "range", step: 5, value: Math.round(volume * 100), onchange }),
    ),
    ringmasterChoices(app),
    choice(t("sound.penalty"), options, penalty, (name) => setAndHear({ penalty: name }, "penalty")),
    h("p.hint", t("sound.own"), " ", h("code", sounds_folder)),
    h(
      ".row",
      button(t("sound.reload"), () => app.host("reload_sounds"), { icon: "undo", look: "small" }),
    ),
  );
}

function laptopPanel(app) {
  return panel(
    t(app.state.pairing.this === null ? "settings.laptop" : "pairing.table"),
    languageChoice(),
    sourceRow(app),
    app.state.pairing.this === null && [
      h("p.hint", t("settings.launcher_hint")),
      button(t("settings.launcher"), () => app.host("launcher").then(() => scrollTo(0, 0)), { icon: "star" }),
    ],
    button(t("settings.stop"), () => app.stop(), { icon: "close" }),
    h("p.hint", t("settings.version", app.state.host)),
  );
}

function cardsPanel(app) {
  return panel(
    t("deck.title"),
    paperChoice(),
    Object.keys(app.state.decks).map((game) => deck(app, game)),
    h("p.hint", t("deck.hint")),
  );
}

function deck(app, game) {
  const file = app.state.settings.decks[game];
  const count = app.state.decks[game].length;
  const change = async (query, request) => {
    deckProblems[game] = (await ask(`/decks/${game}${query}`, request)).problem;
  };
  const upload = (chosen) => {
    const load = () => change(`?name=${encodeURIComponent(chosen.name)}`, { method: "PUT", body: chosen });
    return file ? askBeforeLosing(file, t("deck.upload"), load) : load();
  };
  const reset = () => askBeforeLosing(file, t("deck.reset"), () => change("", { method: "DELETE" }));
  return h(
    ".column.deck",
    { role: "group", "aria-label": t(`game.${game}`) },
    h("p", h("strong", t(`game.${game}`)), " · ", file ? t("deck.own", { file, count }) : t("deck.ours", { count })),
    h(
      ".row",
      printLink(game),
      app.games[game]?.deckEditor?.(app),
      h("a.button.small", { href: `/decks/${game}`, download: "" }, icon("down"), t("deck.download")),
      fileButton(t("deck.upload"), ".csv,.txt,.tsv", upload, { look: "small" }),
      file && button(t("deck.reset"), reset, { icon: "undo", look: "small" }),
    ),
    printWarning(app, game),
    deckProblems[game] && notice("bad", deckProblems[game]),
  );
}
