// The one screen of a halt, in all three games: why play is held up, what to do, and the table that it waits for.

import { tablePicture } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { isResync, misplaced, promptBox } from "./questions.js";
import { whyButton } from "./why.js";
import { lineText } from "./words.js";

/** @import { App as GoalsApp } from "./goals/types.js" */
/** @import { App as ChapitoApp } from "./types.js" */
/** @typedef {ChapitoApp | GoalsApp} App */

/**
 * The podiums' question, unless the halt says the same better. A game that begins afresh needs no stack check.
 * @param {App} app
 */
export function pressingQuestion({ view: { halt }, state }) {
  const { question } = state.table;
  if (!question || !halt) return question;
  return question.kind === "clutter" || (halt.afresh && isResync(question)) ? null : question;
}

/** What the marquee says in place of the game's own headline. @param {App} app */
export function heldUpText(app) {
  const question = pressingQuestion(app);
  return question && isResync(question) ? t("ask.resyncing") : app.view.halt && t(`halt.${app.view.halt.reason}`);
}

/** @param {App} app @param {string | null} accepting The label of the way to play on regardless, if the game has one. */
export function haltPrompt(app, accepting) {
  const { halt, table, seat } = app.view;
  if (!halt) return null;
  const { reason, restore, unsure, steps, illegal } = halt;
  return promptBox(
    { key: reason, title: t(`halt.${reason}`), tone: illegal ? "halt illegal" : "halt" },
    h("p.hint", t(`halt.${reason}_hint`)),
    reason !== "build" && h("p.halt-steps", steps.map(lineText).join(" ")),
    h(".fitted", tablePicture(restore, table ? misplaced(restore, table) : [], unsure)),
    seat === null && h(".asides", waysOut(app, halt, accepting)),
  );
}

/** @param {App["view"]["halt"]} halt */
export function acceptLabel(halt) {
  return t(halt?.illegal ? "halt.allow" : "halt.as_it_is");
}

/** @param {App} app @param {NonNullable<App["view"]["halt"]>} halt @param {string | null} accepting */
function waysOut(app, { reason, restore, fall }, accepting) {
  const { sim, table } = app.state;
  /** @param {string} label @param {string} icon @param {() => unknown} onclick @param {string} [look] */
  const way = (label, icon, onclick, look = "small") =>
    button(label, onclick, { icon, look, key: icon, disabled: sim?.busy }); // the podiums have yet to feel the last gesture
  const rebuild = () => app.send({ to: "sim", do: "rebuild", table: { ...restore } });
  return [
    sim && way(t(reason === "build" ? "halt.build_it" : "halt.do_it"), "hand", rebuild, "small gold"),
    table.lost
      ? way(t("halt.stands"), "check", () => app.send({ to: "table", do: "set", table: { ...restore } }))
      : accepting && way(accepting, "check", () => /** @type {ChapitoApp} */ (app).act({ do: "accept" })),
    reason === "fell" && whyButton("penalty", fall),
  ];
}
