// The one thing that the table must hear now, most pressing first. It never covers the stage, and never blocks Photo!.

import { drum, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { doubtPrompt } from "./calls/doubt.js";
import { faultPrompt } from "./faults.js";
import { acceptLabel, haltPrompt, pressingQuestion } from "./halt.js";
import { isDropUnheard } from "./handling.js";
import { promptBox, questionPrompt } from "./questions.js";
import { whyButton } from "./why.js";
import { cardText, nameOf } from "./words.js";

export function prompt(app) {
  return (
    silentPodiums(app) ??
    (pressingQuestion(app) && questionPrompt(app)) ??
    haltPrompt(app, acceptLabel(app.view.halt)) ??
    (app.view.frozen || app.view.check ? null : doubtPrompt(app, true))
  );
}

export function silentPodiums(app) {
  const silent = app.state.table.waiting_for;
  if (silent.length === 0) return faultPrompt(app.state.table);
  return promptBox(
    { key: "silent", title: t("silent.title", { count: silent.length, podiums: silent.map(podiumName) }) },
    h(".row.centre", silent.map(drum)),
    h("p", t("silent.hint")),
    button(t("source.set_up"), () => app.go("setup"), { icon: "wrench", look: "small" }),
  );
}

function newsStrip(text, ...rest) {
  return h(".fall-news", { role: "status" }, h("strong", text), rest);
}

export function unheardDrop(app) {
  if (!isDropUnheard(app)) return null;
  const count = () => app.send({ to: "table", do: "fall" });
  return newsStrip(t("sim.unheard"), button(t("sim.count_fall"), count, { icon: "fall", look: "small" }));
}

/** The latest fall stays in sight until play goes on, since a tidy-up can be over before anyone has objected. */
export function fallNews(app) {
  const { view } = app;
  if (app.state.table.question && !view.halt) return null; // its answers need the room
  if (view.reprieved !== null) return newsStrip(t("fall.reprieved", { name: nameOf(view, view.reprieved) }));
  if (!view.penalty?.fresh) return null;
  const { fall } = view.penalty;
  const cancel = button(t("fix.cancel_penalty"), () => app.act({ do: "cancel_penalty", fall }), { icon: "undo", look: "small" });
  return newsStrip(penaltyText(view), h(".asides", cancel, whyButton("penalty", fall)));
}

function penaltyText(view) {
  const { seat, cost, card } = view.penalty;
  const name = nameOf(view, seat);
  if (card && view.mode === "printed") return t("fall.returns_printed", { name, card: cardText(card) });
  if (cost === "card" && view.mode !== "hands") return t("fall.returns_trust", { name });
  return t({ card: "fall.returns", nothing: "fall.returns_none", spared: "fall.spared" }[cost], { name });
}
