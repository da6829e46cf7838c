// The set-up, one step at a time, and the service page. The host keeps the step and watches the podiums.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { loading } from "../lib/parade.js";
import { button, notice } from "../lib/widgets.js";
import { blocks } from "./blocks.js";
import { boards } from "./boards.js";
import { check } from "./check.js";
import { finish } from "./finish.js";
import { hands } from "./hands.js";
import { open } from "./parts.js";
import { platforms } from "./platforms.js";
import { queryDialog } from "./query.js";
import { reach } from "./reach.js";
import { rehearsalNotice } from "./rehearsal.js";
import { scales } from "./scales.js";
import { service } from "./service.js";
import { cards } from "./teaching.js";
import { trial } from "./trial.js";

const anyPodium = (view) => view.online.length > 0;
const allScales = (view) => view.done.boards && view.done.scales;
const anyScale = (view) => Object.keys(view.grams).length > 0;

/** In order. A step opens once it has what it `needs`. One with a `passed` test is optional. */
const STEPS = {
  boards: { draw: boards },
  scales: { draw: scales, needs: anyPodium },
  platforms: { draw: platforms, needs: anyScale },
  check: { draw: check, needs: (view) => allScales(view) && view.done.platforms },
  blocks: { draw: blocks, needs: (view) => allScales(view) && view.done.check },
  cards: { draw: cards, tags: true, needs: anyPodium, passed: (view) => view.page.last !== null },
  trial: { draw: trial, needs: (view) => allScales(view) && view.taught, passed: (view) => view.done.trial },
  finish: { draw: finish },
};

function stepsFor(view) {
  return Object.keys(STEPS).filter((step) => view.reads_tags || !STEPS[step].tags || step === view.step);
}

function reachable(view, step) {
  return STEPS[step].needs?.(view) ?? true;
}

function badge(view, step, index) {
  if (view.to_mend.includes(step)) return h("span.su-number.bad", icon("warning"));
  return view.done[step] ? h("span.su-number.done", icon("check")) : h("span.su-number", index + 1);
}

function trail(app, view) {
  const item = (step, index) =>
    h(
      "button.su-pill",
      {
        type: "button",
        "aria-current": step === view.step ? "step" : null,
        disabled: !reachable(view, step),
        onclick: () => open(app, step),
      },
      badge(view, step, index),
      h("span.su-pill-name", t(`su.step.${step}`)),
    );
  return h("nav.su-trail", { "aria-label": t("su.steps") }, stepsFor(view).map(item));
}

function footer(app, view) {
  const steps = stepsFor(view);
  const index = steps.indexOf(view.step);
  const [before, after] = [steps[index - 1], steps[index + 1]];
  const required = !STEPS[view.step].passed;
  const passed = required ? view.done[view.step] : STEPS[view.step].passed(view);
  const onward = { icon: "next", look: passed ? "gold" : "", disabled: after && (!reachable(view, after) || (view.step === "blocks" && !passed)) };
  return h(
    ".row.su-footer",
    before && button(t("su.back"), () => open(app, before), { icon: "back" }),
    h(".grow"),
    after && button(t(passed || required ? "su.next" : "su.skip"), () => open(app, after), onward),
  );
}

function trouble(view) {
  const known = ["moving", "not_saved", "no_answer"].includes(view.trouble);
  return view.trouble && notice("bad", t(`su.trouble.${known ? view.trouble : "invalid"}`));
}

function bench(app, view, ...content) {
  const step = h("section.panel.su-step", { key: view.step }, h("h2", t(`su.title.${view.step}`)), content);
  return h(".su-bench", step, hands(app, view));
}

function body(app, view) {
  if (view.step === "service") return [trouble(view), service(app, view), hands(app, view)];
  if (view.step === "reach") {
    const back = button(t("su.back"), () => open(app, "service"), { icon: "back" });
    return bench(app, view, reach(app, view), h(".row.su-footer", back));
  }
  return [trail(app, view), bench(app, view, STEPS[view.step].draw(app, view), trouble(view), footer(app, view))];
}

function screen(app) {
  const view = app.state.setup;
  if (!view) return loading();
  const servicing = !(view.step in STEPS);
  const [label, other, symbol] = servicing ? ["su.title", view.left ?? "finish", "back"] : ["su.service", "service", "wrench"];
  return h(
    ".page.su-page",
    h(
      ".row",
      h("h1.grow", t(servicing ? "su.service" : "su.title")),
      button(t(label), () => open(app, other), { icon: symbol, look: "small" }),
    ),
    body(app, view),
    queryDialog(app, view.query),
  );
}

export default { screen, rehearsalNotice };
