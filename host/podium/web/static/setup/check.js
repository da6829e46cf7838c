// Making the three scales agree, with one another and with the blocks as they were taught.

import { characterName, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, notice } from "../lib/widgets.js";
import { ask, grams, instruction, open, podiumRow } from "./parts.js";
import { forgetButton } from "./query.js";

/**
 * @import { Dashboard, StepView } from "./step.js"
 * @import { CrossCheckPage } from "./protocol.js"
 */

/** @param {Dashboard} app @param {CrossCheckPage} page */
function verdict(app, page) {
  const words = { name: page.block && characterName(page.block), podium: page.odd && podiumName(page.odd) };
  const key = page.verdict === "far" && page.odd ? "far_one" : page.verdict;
  const match = () => ask(app, "match");
  const recalibrate = () => open(app, "scales");
  const cures = {
    agree: null,
    matched: null,
    differ: button(t("su.check.match"), match, { look: "green" }),
    new_measure: [button(t("su.check.rescale"), match, { look: "green" }), button(t("su.check.recalibrate"), recalibrate)],
    far: button(t("su.check.recalibrate"), recalibrate, { look: "green" }),
    other_block: forgetButton("blocks", () => ask(app, "forget_blocks")),
  };
  const cure = page.verdict && cures[page.verdict];
  return [
    notice(cure ? "bad" : "good", t(`su.check.${key}`, words)),
    h(".row.centre", cure, button(t("su.again"), () => open(app, "check"), { icon: "undo" })),
  ];
}

/** @param {CrossCheckPage} page @param {string} next */
function order(page, next) {
  const podium = podiumName(next);
  if (page.stale.length) return t("su.check.clear");
  if (Object.keys(page.grams).length) return t("su.check.move", { podium });
  return page.block ? t("su.check.named", { podium, name: characterName(page.block) }) : t("su.check.do", { podium });
}

/** @param {Dashboard} app @param {StepView<CrossCheckPage>} view */
export function check(app, view) {
  const { page } = view;
  const next = page.podiums.find((podium) => !(podium in page.grams));
  /** @param {string} podium */
  const result = (podium) => {
    if (!page.podiums.includes(podium)) return h("small", t("su.check.left_out"));
    return podium in page.grams && h("span.badge", icon(podium === page.odd ? "warning" : "check"), grams(page.grams[podium]));
  };
  return [
    view.done.check && !page.verdict && h("p.hint.su-centred", t("su.check.already")),
    !page.podiums.length && notice("bad", t("su.check.all_rub")),
    next && instruction(order(page, next)),
    podiumRow(view, result),
    page.verdict && verdict(app, page),
    page.stale.length > 0 && h(".row.centre", button(t("su.check.empty"), () => open(app, "scales"), { look: "small" })),
  ];
}
