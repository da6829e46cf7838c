// Who plays, whose turn it is, and how they stand.

import { h } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { medal } from "./emblems.js";
import { buttonBadge } from "./one-press.js";
import { nameOf } from "./words.js";

const LONG_NAME = 9;

export function turnText(view) {
  if (view.winners.length) return winnersText(view);
  if (view.turn === null) return t("turn.nobody");
  if (view.turn === view.seat) return t("turn.yours");
  return t(view.seat === null ? "turn.of" : "turn.other", { name: nameOf(view, view.turn) });
}

export function winnersText(view) {
  return t("finale.wins", { count: view.winners.length, names: list(view.winners.map((seat) => nameOf(view, seat))) });
}

export function scoreboard(view, bots) {
  return h(
    "ol.plain.scoreboard",
    { "aria-label": t("start.players"), class: { crowded: view.players.length > 4 } },
    view.players.map((player, seat) => h("li", ticket(view, seat, bots))),
  );
}

export function ticket(view, seat, bots) {
  const { name, emblem, secret, score, target, falls } = view.players[seat];
  const holder = bots.includes(seat) ? "bot" : secret && "phone";
  const over = view.phase === "over";
  const playing = seat === view.turn && !view.winners.length;
  return h(
    ".ticket",
    { "aria-current": playing, class: { playing, won: view.winners.includes(seat) } },
    h(
      "strong.ticket-name",
      medal(emblem),
      view.winners.includes(seat) && icon("trophy"),
      playerName(name),
      holder && !over && icon(holder),
    ),
    h("strong.ticket-score", { key: score, "aria-hidden": true }, score),
    stars(score, target),
    !over && buttonBadge(view.players[seat]),
    over && falls > 0 && h("span.ticket-falls", icon("fall"), t("score.falls", { count: falls })),
    view.calling.includes(seat) && h("span.badge.ticket-call", icon("camera"), t("photo.call")),
  );
}

export function playerName(name) {
  return h("span.player-name", { class: { long: name.length > LONG_NAME } }, name);
}

export function stars(score, target) {
  return h(
    "span.stars",
    { role: "img", "aria-label": t("score.of", { count: score, target }), class: { many: target > 10 } },
    Array.from({ length: target }, (_, index) => h("span", { class: { earned: index < score } }, icon("star"))),
  );
}

/** A button for each of `seats`. */
export function seatButtons(view, seats, onpick, current) {
  const pick = (seat) =>
    h(
      "button.option",
      { type: "button", key: seat, "aria-pressed": seat === current, onclick: () => onpick(seat) },
      medal(view.players[seat].emblem),
      h("strong", playerName(nameOf(view, seat))),
    );
  return h(".options", seats.map(pick));
}

export function allSeats(view) {
  return [...view.players.keys()];
}

/** The seats whose cards the shared screen may handle. */
export function sharedSeats(view) {
  return allSeats(view).filter((seat) => view.mode !== "hands" || view.open_hands || !view.players[seat].secret);
}

/** Why the shared screen has no hand to show. */
export function noHandsText(app) {
  return t(app.state.game.bots.length === app.view.players.length ? "hand.all_bots" : "hand.all_secret");
}
