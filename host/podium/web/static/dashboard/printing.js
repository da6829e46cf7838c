// The link that prints a deck, and a word beforehand if a name would not come out as it is.

import { ask, wording } from "../lib/app.js";
import { h, redraw } from "../lib/dom.js";
import { capital, language, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/remember.js";
import { choice, notice } from "../lib/widgets.js";

/** @typedef {{ state: { decks: Record<string, unknown[]>, settings: { names: Record<string, string> } } }} App */

const LETTER_COUNTRIES = /-(US|CA|MX)\b/;
let paper = recall("paper") ?? (LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4");
/** @type {Map<string, { cards: unknown[], names: string, warning?: any }>} */
const checked = new Map();

export function paperChoice() {
  const papers = ["a4", "letter"].map((value) => ({ value, label: t(`deck.${value}`) }));
  return choice(t("deck.paper"), papers, paper, (/** @type {string} */ value) => remember("paper", (paper = value)));
}

/** @param {string} deck */
export function printLink(deck) {
  const href = `/cards/${deck}.pdf?lang=${language()}&paper=${paper}`;
  return h("a.button.small.gold", { href, target: "_blank" }, icon("print"), t("deck.print"));
}

/**
 * The host is asked again whenever the names or the cards have changed.
 * @param {App} app
 * @param {string} deck
 */
export function printWarning({ state }, deck) {
  const now = { cards: state.decks[deck], names: JSON.stringify(state.settings.names) };
  const last = checked.get(deck);
  if (last?.cards === now.cards && last.names === now.names) {
    return last.warning && notice("info", capital(wording("reason", last.warning)));
  }
  checked.set(deck, now);
  ask(`/cards/${deck}/warning`).then(({ body }) => {
    Object.assign(now, { warning: body });
    redraw();
  });
  return null;
}
