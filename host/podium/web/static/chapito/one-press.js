// The players' own buttons during a game. This browser remembers whose each is, since it is what they are plugged into.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { nameKey } from "../lib/names.js";
import { listenToButtons } from "../lib/player-buttons.js";
import { recall, remember } from "../lib/remember.js";
import { call } from "./calls/send.js";
import { PressReader, Questions, UNANSWERABLE } from "./press-reader.js";

/** @import { Button } from "../lib/player-buttons.js" */
/** @import { App, Player, View } from "./types.js" */

/** @type {Map<string, Button>} By name. */
let buttons = new Map(recall("buttons") ?? []);
/** @type {Map<number, PressReader>} By seat. */
const readers = new Map();
const questions = new Questions(isInSight);
let listening = false;

/** @param {{name: string, button?: Button | null}[]} players Those of the game that is starting. */
export function handOutButtons(players) {
  buttons = new Map(players.flatMap(({ name, button }) => (button ? [[nameKey(name), button]] : [])));
  remember("buttons", [...buttons]);
}

/** @param {string} name */
export function forgetButton(name) {
  buttons.delete(nameKey(name));
  remember("buttons", [...buttons]);
}

/** @param {Player} player */
export function buttonOf({ name }) {
  return buttons.get(nameKey(name));
}

/** @param {View} view */
export function hasKeys(view) {
  return view.players.some(buttonOf);
}

/** Call whenever the shared screen is drawn. @param {App} app */
export function hearPresses(app) {
  questions.follow(app.view.asking?.id ?? (app.state.table.question ? UNANSWERABLE : null));
  if (listening) return;
  listening = true;
  listenToButtons(({ id }, down) => {
    if (!document.querySelector(".ring.chapito:not(.goals)")) return false;
    const seat = app.view.players.findIndex((player) => buttonOf(player)?.id === id);
    if (seat < 0) return false;
    const reader = readers.get(seat) ?? newReader(app, seat);
    if (!down) reader.up();
    else if (!app.state.game.paused) reader.down();
    return true;
  });
}

/** Whether the question that a key would answer is on the screen, with no dialog over it. */
function isInSight() {
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  return front.querySelector(".yes-or-no") !== null;
}

/** @param {App} app @param {number} seat */
function newReader(app, seat) {
  const reader = new PressReader(questions, (meaning, question) =>
    meaning === "call" ? call(app, seat) : app.act({ do: "reply", yes: meaning === "yes", question }),
  );
  readers.set(seat, reader);
  return reader;
}

/** @param {Button} button */
export function keycap({ id, label }) {
  return h("kbd.keycap", id.startsWith("Pad") && icon("gamepad"), label);
}

/** On a player's ticket: their button, and how long it rests. @param {Player} player */
export function buttonBadge(player) {
  const button = buttonOf(player);
  if (player.rests > 0) return h("span.ticket-button.resting", icon("pause"), t("press.rests", { count: player.rests }));
  return button && h("span.ticket-button", keycap(button), t("photo.call"));
}
