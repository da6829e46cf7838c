// The form of a question that a button answers. It is spoken once, and stays on the screen for as long as it is open.

import { podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hasKeys } from "./one-press.js";
import { lineText } from "./words.js";

/** @import { App } from "./halt.js" */

/** For blocks that may really be others. @type {Record<string, string>} */
const UNNAMED = { "ringmaster.is_held": "ringmaster.any_held", "ringmaster.did_fall": "ringmaster.any_fall" };

/** Simulated podiums have no button to press. @param {App} app */
export function yesOrNo({ view, state }) {
  const keys = view.game === "chapito" && hasKeys(view);
  if (!view.asking || (state.sim && !keys)) return null;
  const podiums = { yes: podiumName("blue"), no: podiumName("yellow") };
  const how = keys ? t("ringmaster.how_to_answer") : t("ringmaster.answer_on_podiums", podiums);
  const { key, params } = view.asking;
  const isGuess = key in UNNAMED && state.table.question?.blocks.some((block) => state.table.unsure.includes(block));
  return h("p.yes-or-no", { key: view.asking.id }, h("strong", isGuess ? t(UNNAMED[key]) : lineText({ key, params })), " ", how);
}
