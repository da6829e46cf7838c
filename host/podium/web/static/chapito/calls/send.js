// The three ways to call: freeze the table, name a player, or name a card.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { sensorsCatchUp } from "../handling.js";
import { local } from "../local.js";

/** @import { App, View } from "../types.js" */

/** @param {View} view */
export function hasRealCards({ mode }) {
  return mode === "printed" || mode === "trust";
}

/** @param {App} app @param {boolean} unattended Nobody may be at the screen to let the table go. */
export async function freeze(app, unattended) {
  await sensorsCatchUp(app);
  return app.act({ do: "photo", unattended });
}

/** The host finds the cards that hold. @param {App} app @param {number | null} seat */
export async function call(app, seat) {
  local(app).judged = null;
  await sensorsCatchUp(app);
  return app.act({ do: "call", seat });
}

/** `seat` is null for the referee, and for a phone. @param {App} app @param {number | null} seat @param {string} id */
export async function claim(app, seat, id) {
  local(app).judged = null;
  if (!app.view.frozen) await sensorsCatchUp(app);
  return app.act({ do: "claim", seat, cards: [id] });
}

/** @param {() => unknown} onclick @param {string} [hint] */
export function photoButton(onclick, hint) {
  return h(
    "button.photo-button",
    { type: "button", onclick, "aria-keyshortcuts": "Space" },
    icon("camera"),
    h("span", h("strong", t("photo.call")), hint && h("small", hint)),
  );
}
