// Pressing and tugging each platform, to show that nothing rubs.

import { PODIUMS, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { instruction, podiumFindings, podiumRow } from "./parts.js";

/**
 * @import { Dashboard, StepView } from "./step.js"
 * @import { PlatformsPage } from "./protocol.js"
 */

/** @param {Dashboard} _app @param {StepView<PlatformsPage>} view */
export function platforms(_app, view) {
  const { stuck_g: stuck, rubbing } = view.page;
  const next = PODIUMS.find((podium) => view.online.includes(podium) && !(podium in stuck));
  /** @param {string} podium */
  const result = (podium) => {
    const rubs = rubbing.includes(podium);
    return podium in stuck && h("span.badge", icon(rubs ? "warning" : "check"), t(rubs ? "su.platforms.rubs" : "su.platforms.free"));
  };
  /** @param {string} podium */
  const fault = (podium) => ({ podium, findings: [{ code: "rubbing", params: { grams: stuck[podium] }, stops_play: true }] });
  const done = rubbing.length ? "su.platforms.mend" : "su.platforms.done";
  return [
    instruction(next ? t("su.platforms.do", { podium: podiumName(next) }) : t(done)),
    next && h("p.hint.su-centred", t("su.platforms.how")),
    podiumRow(view, result),
    rubbing.map(fault).map(podiumFindings),
  ];
}
