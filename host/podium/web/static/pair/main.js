// A screen that is not paired yet. It shows an order of podiums, and becomes the dashboard once they are pressed.

import { ask } from "../lib/app.js";
import { h, redraw } from "../lib/dom.js";
import { languageChoice, showPage } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { parade } from "../lib/parade.js";
import { podiumOrder } from "../lib/podium-order.js";
import { button, field, form, notice, panel } from "../lib/widgets.js";

/** @import { PairingProgress } from "../lib/protocol.js" */

const LOOK_EVERY_MS = 250;

/** @type {PairingProgress | null} */
let progress = null;
/** @type {string | null} */
let name = null;
let problem = "";

async function begin() {
  const body = JSON.stringify({ name: name ?? t("pair.default_name") });
  problem = "";
  follow(await ask("/pair", { method: "POST", body }));
}

/** @param {{body?: PairingProgress, problem?: string}} answer */
function follow({ body, problem: refusal }) {
  if (body?.paired) return location.reload();
  const ended = body?.order.length === 0;
  problem = refusal ?? (ended && progress ? t("pair.ended") : "");
  progress = ended ? null : (body ?? progress);
  if (progress) setTimeout(async () => follow(await ask("/pair")), LOOK_EVERY_MS);
  redraw();
}

function invitation() {
  /** @param {string} text */
  const type = (text) => (name = text);
  return panel(
    null,
    h("p", t("pair.why")),
    form(
      begin,
      field(t("pair.name"), name ?? t("pair.default_name"), type, { required: true, maxlength: 24 }),
      button(t("pair.begin"), null, { type: "submit", icon: "next", look: "big red" }),
    ),
    h("p.hint", t("pair.not_a_phone")),
  );
}

/** @param {PairingProgress} progress */
function pressing({ order, pressed }) {
  return panel(t("pair.press"), podiumOrder(order, pressed), h("p", t("pair.press_hint")), h("p.hint", t("pair.or_yes")));
}

function draw() {
  const page = h(
    ".page.narrow",
    parade(),
    h("h2.poster-title", t("pair.title")),
    problem && notice("bad", problem),
    progress ? pressing(progress) : [invitation(), panel(null, languageChoice())],
  );
  return [h("header.bar", h("h1", "Smart podium")), h("main", page)];
}

showPage({ state: {} }, draw);
follow(await ask("/pair")); // a try outlives a reload
