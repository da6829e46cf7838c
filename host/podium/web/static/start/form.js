// What every game's start form is made of: names, one door to all the options, and Start.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, dialog } from "../lib/widgets.js";

/** @import { App } from "../lib/page.js" */

/** @type {Record<string, object>} By game: what has been changed on this screen. The host keeps it from Start on. */
const changes = {};
let isDoorOpen = false;

/**
 * @template {object} Options
 * @param {App} app @param {string} game @param {Options} usual
 * @returns {Options}
 */
export function optionsOf(app, game, usual) {
  return { ...usual, ...app.state.start_list.options[game], ...changes[game] };
}

/** @param {string} game @param {object} change */
export function changeOptions(game, change) {
  changes[game] = { ...changes[game], ...change };
}

/** @param {string} game It has started. */
export function handOverOptions(game) {
  delete changes[game];
}

/**
 * @param {object} form
 * @param {unknown} form.front The names, and little else.
 * @param {{summary: (string | false)[], inside: () => unknown, onclose?: () => void}} [form.door]
 * @param {string} [form.go] What the button says.
 * @param {() => unknown} form.onstart
 */
export function startFrame({ front, door, go = t("start.go"), onstart }) {
  const onclose = () => {
    isDoorOpen = false;
    door?.onclose?.();
  };
  return h(
    ".start",
    h(".start-front", front),
    h(
      ".start-foot",
      door &&
        h(
          "button.button.start-door",
          { type: "button", "aria-haspopup": "dialog", onclick: () => (isDoorOpen = true) },
          icon("wrench"),
          h("span", h("strong", t("start.options")), " ", h("small", door.summary.filter(Boolean).join(" · "))),
        ),
      button(go, onstart, { icon: "play", look: "big red start-go" }),
    ),
    door &&
      isDoorOpen &&
      dialog(
        { key: "options", title: t("start.options"), onclose, look: "start-options" },
        door.inside(),
        h(".row.start-done", button(t("start.done"), onclose, { icon: "check", look: "green" })),
      ),
  );
}
