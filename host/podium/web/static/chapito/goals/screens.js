// The frame of the shared screen and of a phone. Each game fills in its headline, score, cards and controls.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { captions } from "../../lib/ringmaster.js";
import { button, dialog } from "../../lib/widgets.js";
import { card } from "../cards.js";
import { fallButton } from "../fall-button.js";
import { fixDialog } from "../fix.js";
import { heldUpText, pressingQuestion } from "../halt.js";
import { simulatorKey } from "../handling.js";
import { local } from "../local.js";
import { moment } from "../moments.js";
import { silentPodiums, unheardDrop } from "../prompts.js";
import { questionPrompt } from "../questions.js";
import { stage } from "../stage.js";
import { reportLink, whyDialog } from "../why.js";

/** @import { App, Card } from "./types.js" */

/**
 * @typedef {object} Parts
 * @property {string} headline Unless play is held up.
 * @property {unknown} [sign] Goes before the headline.
 * @property {unknown} score
 * @property {unknown} middle The cards, or what takes their place.
 * @property {unknown} [controls]
 */

/** @param {App} app @param {Parts} parts @param {unknown[]} dialogs */
export function sharedScreen(app, parts, ...dialogs) {
  const question = pressingQuestion(app);
  const asking = silentPodiums(app) ?? (question && questionPrompt(app));
  const middle = !(question && app.state.table.lost) && parts.middle; // the step-by-step check comes first
  return h(
    ".ring.chapito.goals",
    { key: "ring" },
    h(".goals-side", parts.score, unheardDrop(app), h(".goals-middle", middle, asking && h(".corner", asking))),
    h(".ring-middle", marquee(app, parts), stage(app), moment(app), captions()),
    h(
      ".goals-controls",
      parts.controls,
      fallButton(app),
      button(t("fix.open"), () => (local(app).dialog = "corrections"), { icon: "wrench" }),
      button(t("fix.pause"), () => app.host("pause"), { icon: "pause" }),
    ),
    !app.state.game.paused && [corrections(app), fixDialog(app), whyDialog(), dialogs],
  );
}

/** @param {App} app @param {Parts} parts */
export function phoneScreen(app, parts) {
  return h(
    ".pocket.goals",
    { key: "pocket" },
    marquee(app, parts),
    parts.score,
    h(".goals-middle", parts.middle),
    Boolean(parts.controls) && h(".goals-controls", parts.controls),
    moment(app),
  );
}

/** @param {unknown} heading @param {(Card & {lit?: boolean})[]} faces */
export function cardsPanel(heading, faces) {
  return h(
    "section.panel.goals-cards",
    { key: "cards" },
    heading,
    h(
      ".hand",
      { style: { "--cards": faces.length } },
      faces.map((face) => card(face, { captioned: true })),
    ),
  );
}

/** @param {KeyboardEvent} event @param {App} app */
export function onKey(event, app) {
  if (app.state.sim && !app.state.game.over) simulatorKey(app, event);
}

/** @param {App} app @param {Parts} parts */
function marquee(app, { headline, sign }) {
  const held = app.state.game.paused ? t("pause.title") : heldUpText(app);
  const text = held ?? headline;
  const words = h("span", { key: text }, !held && sign, text);
  return h("h2.marquee", { "aria-live": "polite", class: { alarm: app.view.halt?.illegal } }, words);
}

/** @param {App} app */
function corrections(app) {
  const here = local(app);
  if (here.dialog !== "corrections") return null;
  const onclose = () => (here.dialog = null);
  /** @param {string} key @param {string} icon @param {() => unknown} correct */
  const tool = (key, icon, correct) => button(t(key), () => (onclose(), correct()), { icon, key });
  const { undo } = app.state.game;
  return dialog(
    { title: t("fix.title"), onclose, look: "corrections" },
    h(
      ".tools",
      undo && tool(`fix.undo_${undo}`, "undo", () => app.undo()),
      tool("fix.fall", "fall", () => app.send({ to: "table", do: "fall" })),
      tool("fix.stack", "pencil", () => (here.dialog = "fix")),
      tool("fix.resync", "stack", () => app.send({ to: "table", do: "resync" })),
    ),
    h(".asides", reportLink()),
  );
}
