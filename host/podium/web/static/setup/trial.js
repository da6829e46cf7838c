// The trial run: one task at a time, the referee's marks, and what to mend.

import { fallPolicyText } from "../dashboard/fall-calls.js";
import { characterName, podiumName, tablePicture } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, notice } from "../lib/widgets.js";
import { ask, grams, instruction, open, podiumFindings, podiumRow } from "./parts.js";

/**
 * @import { Dashboard, StepView } from "./step.js"
 * @import { Surprise, TaskView, TrialPage, TrialResult } from "./protocol.js"
 */

const MARK_ICONS = { right: "check", asked: "help", wrong: "close", missed: "close", charged: "warning" };

/** @param {TrialPage} page */
function marks({ tasks, doing }) {
  /** @param {TaskView} task @param {number} index */
  const line = ({ kind, mark }, index) =>
    h(
      "li.su-task",
      { class: mark, "aria-current": index === doing ? "step" : null },
      h("span.su-number", mark ? icon(MARK_ICONS[mark]) : index + 1),
      h("span", h("strong", t(`su.trial.task.${kind}`)), h("small", mark && t(`su.trial.mark.${mark}`))),
    );
  return h("ol.plain.su-tasks", { "aria-label": t("su.trial.marks") }, tasks.map(line));
}

/** @param {Dashboard} app @param {Surprise} surprise */
function surprised(app, surprise) {
  const words = { podium: podiumName(surprise.podium), grams: grams(surprise.grams), expected: grams(surprise.expected_g) };
  const vouch = button(t("su.trial.vouch"), () => ask(app, "insist"), { look: "small" });
  return notice("bad", h(".row", h("span", t("su.trial.surprise", words)), vouch));
}

/** @param {Dashboard} app @param {TrialPage} page @param {TaskView} task */
function underWay(app, page, { kind, podium, blocks, after }) {
  const words = { podium: podiumName(podium), name: blocks[0] && characterName(blocks[0]) };
  const pictured = ["gentle", "firm", "carry"].includes(kind) && after;
  return [
    h(".su-wanted.su-trial", pictured && tablePicture(pictured), instruction(t(`su.trial.do.${kind}`, words))),
    page.surprise && surprised(app, page.surprise),
    marks(page),
    h(
      ".row.centre",
      kind === "bump" && !page.surprise && button(t("su.trial.bumped"), () => ask(app, "insist"), { look: "small" }),
      button(t("su.trial.restart"), () => open(app, "trial"), { look: "small", icon: "undo" }),
    ),
  ];
}

/** @param {Dashboard} app @param {StepView<TrialPage>} view @param {TrialResult} result */
function outcome(app, { page, left }, { passed, podiums, misweighed }) {
  const toMend = podiums.length > 0 || misweighed.length > 0 || left;
  const right = page.tasks.filter(({ mark }) => mark === "right").length;
  const verdict = toMend ? "su.trial.mend" : passed ? "su.trial.good" : "su.trial.poor";
  return [
    instruction(t("su.trial.score", { right, total: page.tasks.length }), " ", t(verdict)),
    marks(page),
    podiums.map(podiumFindings),
    misweighed.length > 0 && notice("bad", t("su.trial.misweighed", { blocks: misweighed.map(characterName) })),
    !toMend && !passed && notice("bad", t("su.trial.poor_cure")),
    notice(app.state.falls.because ? "info" : "good", fallPolicyText(app.state.falls)),
    h(
      ".row.centre",
      left && button(t(`su.title.${left}`), () => open(app, left), { look: "green", icon: "back" }),
      button(t("su.trial.again"), () => open(app, "trial"), { icon: "undo" }),
    ),
  ];
}

/** @param {Dashboard} app @param {StepView<TrialPage>} view */
export function trial(app, view) {
  const { page } = view;
  if (page.result) return outcome(app, view, page.result);
  if (page.doing !== null) return underWay(app, page, page.tasks[page.doing]);
  return [
    h("p.su-centred", t("su.trial.why")),
    instruction(t("su.trial.prepare")),
    podiumRow(view),
    h(".row.centre", button(t("su.trial.start"), () => ask(app, "start_trial"), { look: "big green", icon: "play" })),
  ];
}
