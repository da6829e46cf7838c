// On simulated podiums, the hands that do what each step asks. They touch the table only, never the set-up.

import { PODIUMS, characterName, podiumName, stack } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { ballastButton, mendButtons, rehearsalButton } from "./rehearsal.js";
import { knownGrams } from "./scales.js";

const CLEAR = { do: "clear" };
const NINE_FOR_TEN = 0.9;

async function perform(app, gestures) {
  for (const gesture of gestures) {
    if (!(await app.send({ to: "sim", ...gesture }))) return;
  }
}

function stand(blocks, podium) {
  return [CLEAR, ...blocks.flatMap((block) => [{ do: "take", block }, { do: "set_down", podium }])];
}

function standOne(block, podium) {
  return block && { label: t("su.hands.stand", { name: characterName(block) }), gestures: stand([block], podium) };
}

function build(blocks, podium) {
  return { label: t("su.hands.build"), gestures: stand(blocks, podium) };
}

function press(podium) {
  return { label: t("su.hands.press"), gestures: [{ do: "press_and_tug", podium }] };
}

function trialGestures({ kind, podium, blocks }, sim) {
  const source = PODIUMS.find((each) => sim.stacks[each].length) ?? podium;
  return {
    gentle: [{ do: "take", block: blocks[0] }, { do: "set_down_gently", podium }],
    firm: [{ do: "take", block: blocks[0] }, { do: "set_down", podium }],
    carry: [{ do: "lift", podium: source, count: blocks.length }, { do: "set_down", podium }],
    bump: [{ do: "bump" }],
    topple: [{ do: "topple", podium, count: blocks.length }],
    tidy: [CLEAR],
  }[kind];
}

/** The next task of the trial run, unless the hands have done it and the set-up has yet to say so. */
function trialButton(app, { tasks, doing }) {
  const { sim } = app.state;
  const task = tasks[doing];
  if (!task) return null;
  const done = task.kind !== "bump" && task.after && PODIUMS.every((podium) => sim.stacks[podium].length === task.after[podium].length);
  const toppled = task.kind === "topple" && sim.stacks[task.podium].length <= task.blocks.length;
  const label = t("su.hands.task", { task: t(`su.trial.task.${task.kind}`) });
  return button(label, () => perform(app, trialGestures(task, sim)), { look: "green", icon: "hand", disabled: done || toppled || sim.busy });
}

/** For each step, what a hand can usefully do to one podium: one {label, gestures}, several, or nothing. */
const OFFERS = {
  boards: (podium) => ({ label: t("su.hands.button"), gestures: [{ do: "press_button", podium }] }),
  scales: (podium, page, sim) => {
    const grams = knownGrams() * (sim.flaws[podium] === "miscounted" ? NINE_FOR_TEN : 1);
    return page.tared.includes(podium) && grams && { label: t("su.hands.weight"), gestures: [CLEAR, { do: "put_object", podium, grams }] };
  },
  platforms: (podium) => ({ ...press(podium), gestures: [CLEAR, ...press(podium).gestures] }),
  check: (podium, page) => page.podiums.includes(podium) && standOne(page.block ?? "elephant", podium),
  blocks: (podium, page) => standOne(page.target, podium),
  reach: (podium, page) => build(page.stack, podium),
  cards: (podium, { target }) =>
    target && {
      label: t("su.hands.show", { card: target.card_id }),
      gestures: [{ do: "show_card", podium, game: target.game, card: target.card_id }],
    },
  service: (podium, page, sim) => {
    const [block] = sim.spare;
    const gestures = [{ do: "take", block }, { do: "set_down", podium }];
    return [block && { label: t("su.hands.stand", { name: characterName(block) }), gestures }, press(podium)];
  },
};

function place(app, view, podium) {
  const { sim } = app.state;
  const offers = [OFFERS[view.step]?.(podium, view.page, sim)].flat().filter(Boolean);
  const ring = sim.rings[podium] === "identify" ? "identify" : null;
  const offered = ({ label, gestures }) =>
    button(label, () => perform(app, gestures), { look: "small", "aria-label": `${label} (${podiumName(podium)})` });
  return h(
    "li.su-place",
    h(".su-spot", { class: ring && `su-${ring}` }, podium in sim.objects && h("span.su-coins"), stack(podium, sim.stacks[podium])),
    h("small.su-ring", ring && t(`su.hands.${ring}`)),
    h(".row.centre", offers.map(offered)),
  );
}

export function hands(app, view) {
  if (!app.state.sim) return null;
  return h(
    "section.panel.su-hands",
    h("h2", t("su.hands")),
    h("p.hint", t("su.hands.hint")),
    h("ul.plain.su-podiums", PODIUMS.map((podium) => place(app, view, podium))),
    view.step === "blocks" && h(".row.centre", ballastButton(app, view.page)),
    view.step === "trial" && h(".row.centre", trialButton(app, view.page)),
    h(
      ".row.centre",
      button(t("su.hands.clear"), () => perform(app, [CLEAR]), { look: "small", icon: "hand" }),
      mendButtons(app),
      rehearsalButton(app),
    ),
  );
}
