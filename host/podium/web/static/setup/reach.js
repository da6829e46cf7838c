// Measuring how high the readers see.

import { PODIUMS, characterName, stack } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/widgets.js";
import { instruction, podiumRow } from "./parts.js";

/**
 * @import { Dashboard, StepView } from "./step.js"
 * @import { ReachPage } from "./protocol.js"
 */

/** @param {Dashboard} _app @param {StepView<ReachPage>} view */
export function reach(_app, view) {
  const { stack: wanted, floors } = view.page;
  if (!wanted.length) return notice("info", t("su.reach.no_tags"));
  const next = PODIUMS.find((podium) => !(podium in floors)) ?? PODIUMS[0];
  const seen = Object.values(floors);
  /** @param {string} podium */
  const result = (podium) => podium in floors && h("span.badge", t("su.reach.floors", { count: floors[podium] }));
  return [
    h(".su-wanted.su-small", stack(next, wanted), instruction(t("su.reach.do", { blocks: wanted.map(characterName) }))),
    podiumRow(view, result),
    seen.length > 0 && (seen.includes(0) ? notice("bad", t("su.reach.blind")) : notice("good", t("su.reach.fine"))),
  ];
}
