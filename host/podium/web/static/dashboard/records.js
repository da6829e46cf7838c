// The hall of fame: each player's totals, past games, and forgetting a player.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { sameName } from "../lib/names.js";
import { parade } from "../lib/parade.js";
import { button, confirmation, panel } from "../lib/widgets.js";

const TOTALS = ["played", "won", "cards", "falls"];
let forgetting = null;

export function records(app) {
  const { players, games, remembered } = app.state.records;
  const tables = Object.entries(app.games)
    .map(([game, screens]) => ({ game, ...(screens.fame?.(app) ?? gameTotals(game, players)) }))
    .filter(({ rows }) => rows.length > 0);
  const unlisted = remembered.filter((name) => !tables.some(({ rows }) => rows.some((row) => sameName(row.name, name))));
  return h(
    ".page.narrow",
    h("h2.poster-title", t("records.title")),
    games.length + tables.length === 0 && panel(null, parade(), h("p.centre", t("records.none"))),
    tables.map(totals),
    unlisted.length > 0 && panel(t("records.remembered"), h(".row", unlisted.map(forgetButton))),
    games.length > 0 && pastGames(games),
    h("p.centre", t("records.private")),
    forgetting !== null && forgetDialog(app, forgetting),
  );
}

function gameTotals(game, players) {
  const ranked = players.filter((player) => player.game === game).sort((one, other) => other.won - one.won || other.cards - one.cards);
  return {
    heads: TOTALS.map((name) => t(`records.${name}`)),
    rows: ranked.map((player) => ({ name: player.name, cells: TOTALS.map((name) => player[name]) })),
  };
}

function totals({ game, heads: titles, rows }) {
  const heads = [t("records.player"), ...titles].map((title) => h("th", { scope: "col" }, title));
  const row = (player) =>
    h(
      "tr",
      { key: player.name },
      h("th", { scope: "row" }, player.name),
      player.cells.map((cell) => h("td", cell)),
      h(
        "td",
        button(t("records.forget", player), () => (forgetting = player.name), {
          icon: "trash",
          bare: true,
          look: "small",
        }),
      ),
    );
  return panel(
    t(`game.${game}`),
    h("table.table.totals", h("thead", h("tr", heads, h("td"))), h("tbody", rows.map(row))),
  );
}

function forgetButton(name) {
  return button(t("records.forget", { name }), () => (forgetting = name), { icon: "trash", look: "small", key: name });
}

function pastGames(games) {
  return panel(
    t("records.games"),
    h("ul.plain.column", games.map(pastGame)),
    h(".row", h("a.button.small", { href: "/records.csv", download: "" }, icon("down"), t("records.download"))),
  );
}

function pastGame({ id, game, ended_ms, minutes, players }) {
  const when = new Date(ended_ms).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const result = ({ name, score, won }) =>
    h(
      "span.badge",
      { class: { won } },
      won && [icon("trophy"), h("span.unseen", t("records.winner"))],
      `${name ?? t("records.forgotten")} · ${score}`,
    );
  return h(
    "li.past-game",
    { key: id },
    h("p", h("strong", t(`game.${game}`)), " ", h("small", t("records.when", { when, minutes: Math.round(minutes) }))),
    h(".row", players.map(result)),
  );
}

function forgetDialog(app, name) {
  return confirmation({
    title: t("records.forget", { name }),
    text: t("records.forget_hint", { name }),
    yes: t("records.forget_yes"),
    onyes: () => forget(app, name),
    onclose: () => (forgetting = null),
  });
}

async function forget(app, name) {
  if (!(await app.host("forget", { name }))) return;
  for (const screens of Object.values(app.games)) screens.forget?.(name);
}
