// On simulated podiums, the hands that do what each step asks. They touch the table only, never the set-up.

import { PODIUMS, characterName, podiumName, stack } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { ballastButton, rehearsalButton } from "./rehearsal.js";
import { knownGrams } from "./scales.js";

const CLEAR = { do: "clear" };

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

/** For each step, what a hand can usefully do to one podium: {label, gestures}, or nothing. */
const OFFERS = {
  boards: (podium) => ({ label: t("su.hands.button"), gestures: [{ do: "press_button", podium }] }),
  scales: (podium, page) =>
    page.tared.includes(podium) &&
    knownGrams() && { label: t("su.hands.weight"), gestures: [CLEAR, { do: "put_object", podium, grams: knownGrams() }] },
  check: (podium, page) => standOne(page.block ?? "elephant", podium),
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
    return block && { label: t("su.hands.stand", { name: characterName(block) }), gestures };
  },
};

function place(app, view, podium) {
  const { sim } = app.state;
  const offer = OFFERS[view.step]?.(podium, view.page, sim);
  const ring = sim.rings[podium] === "identify" ? "identify" : null;
  const named = offer && { look: "small", "aria-label": `${offer.label} (${podiumName(podium)})` };
  return h(
    "li.su-place",
    h(".su-spot", { class: ring && `su-${ring}` }, podium in sim.objects && h("span.su-coins"), stack(podium, sim.stacks[podium])),
    h("small.su-ring", ring && t(`su.hands.${ring}`)),
    offer && button(offer.label, () => perform(app, offer.gestures), named),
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
    h(".row.centre", button(t("su.hands.clear"), () => perform(app, [CLEAR]), { look: "small", icon: "hand" }), rehearsalButton(app)),
  );
}
