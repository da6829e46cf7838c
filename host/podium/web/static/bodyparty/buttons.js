// The three big buttons, which are the three podiums, and the keys that press them.

import { emblem } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

// A presentation clicker sends the page keys or the arrows, and B or a full stop from its "blank screen" button.
export const BUTTONS = [
  { name: "drop", podium: "red", resting: "dropped", shown: "D", keys: ["d", "b", "."] },
  { name: "no", podium: "yellow", resting: "refuse", shown: "←", keys: ["arrowleft", "arrowup", "pageup"] },
  { name: "yes", podium: "blue", resting: "take", shown: "→", keys: ["arrowright", "arrowdown", "pagedown", " ", "enter"] },
];

export function bigButtons(app) {
  return h(".bp-buttons", BUTTONS.map((button) => bigButton(app, button)));
}

function bigButton(app, { name, podium, resting, shown }) {
  const meaning = app.view.buttons[name];
  const onclick = () => app.act({ do: "press", button: name, question: app.view.question_id });
  return h(
    "button.bp-button",
    { type: "button", class: `is-${podium}`, disabled: !meaning, onclick },
    emblem(podium),
    h("span", t(`bp.button.${meaning ?? resting}`)),
    h("kbd", { "aria-hidden": true }, shown),
  );
}

// A clicked button keeps the focus too, but Space and Enter are only meant for one that was reached with Tab.
let tabbed = false;
document.addEventListener("pointerdown", () => (tabbed = false));

export function onKey(event, app) {
  const key = event.key.toLowerCase();
  const control = event.target.closest("button, a, summary");
  tabbed ||= key === "tab";
  if (control && [" ", "enter"].includes(key)) {
    if (tabbed) return;
    event.preventDefault();
    control.blur();
  }
  const command = commandFor(key, app);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat) command();
}

export function answer(app, choice) {
  return app.act({ do: "answer", choice, question: app.view.question_id });
}

/** Cards that look alike are offered as one answer, but each one's own number drops it. */
function answerByNumber(app, number) {
  const { question, teams } = app.view;
  const choice = question.findIndex((drop) => drop.number === number);
  if (choice >= 0) return answer(app, choice);
  const { team, card } = question[0];
  return card && teams[team].held[number - 1] && app.act({ do: "dropped", team, held: number - 1 });
}

function commandFor(key, app) {
  const { buttons, question, phase } = app.view;
  const press = (name) => () => buttons[name] && app.act({ do: "press", button: name, question: app.view.question_id });
  if (key === "r") return () => app.act({ do: "repeat" });
  if (key === "u") return () => app.undo();
  if (phase === "over") return key === "n" && (() => app.playAgain());
  if (question.length && /^[1-9]$/.test(key)) return () => answerByNumber(app, Number(key));
  if (key === "escape" && question.length) return press("drop");
  // So that a clicker with only two buttons can referee: with nothing to refuse, "back" is a drop.
  if (key === "pageup" && !buttons.no) return press("drop");
  const button = BUTTONS.find(({ keys }) => keys.includes(key));
  return button && press(button.name);
}
