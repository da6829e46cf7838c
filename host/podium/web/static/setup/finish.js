// The last step: on to a game, or back to whatever is still to do or to mend.

import { fallPolicyText } from "../dashboard/fall-calls.js";
import { CHARACTERS, block, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, notice } from "../lib/widgets.js";
import { ask, grams, instruction, open, podiumFindings } from "./parts.js";
import { forgetButton } from "./query.js";

/**
 * @import { Dashboard, StepView } from "./step.js"
 * @import { FinishPage } from "./protocol.js"
 */

/** @param {Dashboard} app @param {StepView<FinishPage>} view */
function onward(app, { page, left, done }) {
  const play = () => app.go("home");
  const anyway = app.state.host.ready && button(t("su.finish.anyway"), play, { look: "small" });
  return {
    left: [left && button(t(`su.title.${left}`), () => open(app, left), { look: "gold", icon: "back" }), anyway],
    faults: [button(t("su.service.again"), () => open(app, "service"), { look: "gold", icon: "wrench" }), anyway],
    clear: [button(t("su.check.empty"), () => open(app, "scales"), { look: "small" }), anyway],
    ready: [
      button(t("su.finish.play"), play, { look: "big gold", icon: "play" }),
      !done.trial && button(t("su.trial.run"), () => open(app, "trial")),
    ],
  }[page.verdict];
}

/** @param {Dashboard} app @param {StepView<FinishPage>} view */
export function finish(app, view) {
  const { verdict, podiums, off_zero: offZero } = view.page;
  const ready = verdict === "ready";
  return [
    ready && h(".row.centre.su-troupe", CHARACTERS.map((character) => block(character, { alt: "" }))),
    instruction(t(`su.finish.${verdict}`)),
    podiums.map(podiumFindings),
    Object.entries(offZero).map(([podium, weight]) =>
      notice("info", t("su.finish.off_zero", { podium: podiumName(podium), grams: grams(weight) })),
    ),
    ready && h("p.su-centred", fallPolicyText(app.state.falls)),
    h(".row.centre", onward(app, view)),
    h(".row.centre", forgetButton("all", () => ask(app, "start_over"))),
  ];
}
