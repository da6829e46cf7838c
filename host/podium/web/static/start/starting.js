// Starting is one action, which the host takes whole or not at all. It never ends another game unasked.

import { redraw } from "../lib/dom.js";
import { has, list, t } from "../lib/i18n.js";
import { confirmation } from "../lib/widgets.js";
import { handOverOptions } from "./form.js";

/** @import { Dashboard, StartExtras } from "../lib/page.js" */

/** @type {{game: string, players: string[], answer: (yes: boolean) => void} | null} */
let asking = null;
let isStarting = false;

/**
 * Resolves to whether the game has started.
 * @param {Dashboard} app @param {object} setup @param {StartExtras} extras
 */
export function startGame(app, setup, extras) {
  const { state } = app;
  const game = app.page === "game" && state.game ? state.game.name : app.picked;
  const underWay = state.game && !state.game.over ? state.game : null;
  return once(app, async () => {
    if (underWay && !(await mayEnd(underWay))) return false;
    if (!(await app.host("start", { game, setup, ask_first: !underWay, ...extras }))) return false;
    handOverOptions(game);
    app.go("game");
    return true;
  });
}

/** If the host refuses, the start form is where that can be mended. @param {Dashboard} app */
export function playAgain(app) {
  return once(app, async () => {
    const started = Boolean(await app.host("again"));
    if (!started && app.connected && app.state.game?.over) app.go("home");
    return started;
  });
}

/** @param {Dashboard} app @param {() => Promise<boolean>} start */
async function once(app, start) {
  if (isStarting) return false;
  isStarting = true;
  app.toast(null); // an earlier refusal must not seem to answer this
  return start().finally(() => (isStarting = false));
}

/** @param {{name: string, players: string[]}} game @returns {Promise<boolean>} */
function mayEnd({ name, players }) {
  redraw();
  return new Promise((answer) => (asking = { game: name, players, answer }));
}

/** What is lost when that game is ended. @param {string} game */
export function endHint(game) {
  return t(has(`home.end_hint.${game}`) ? `home.end_hint.${game}` : "home.end_hint");
}

export function endingQuestion() {
  if (!asking) return null;
  const { game, players, answer } = asking;
  return confirmation({
    title: t("start.ends_title", { game: t(`game.${game}`) }),
    text: [players.length > 0 && t("start.ends_players", { names: list(players) }), " ", endHint(game)],
    yes: t("start.ends_yes"),
    onyes: () => answer(true),
    onclose: () => {
      asking = null;
      queueMicrotask(() => answer(false)); // a yes closes the dialog too, and answers first
    },
  });
}
