// The open card, and the buttons that make it. They keep their places from card to card, so the hand learns them.

import { CHARACTERS, PODIUMS, block, characterName, emblem, podiumName } from "../../lib/cast.js";
import { h } from "../../lib/dom.js";
import { capital, t } from "../../lib/i18n.js";
import { button, choice } from "../../lib/widgets.js";
import { card, cardPicture } from "../cards.js";
import { cardText } from "../words.js";
import * as drafts from "./draft.js";

/** @typedef {import("./draft.js").Card} Card */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {(draft: Draft) => void} Keep */

/**
 * @param {Draft} draft
 * @param {string | undefined} twin the id of a card that asks the same
 * @param {Keep} keep
 */
export function bench(draft, twin, keep) {
  const { open } = draft;
  const kinds = drafts.KINDS.map((value) => ({ value, label: kindName(value) }));
  /** @param {Card["kind"]} kind */
  const pickKind = (kind) => keep(drafts.withKind(draft, kind));
  return h(
    ".editor-bench",
    h(".editor-kinds", choice(t("editor.kind"), kinds, open.kind, pickKind)),
    h(".editor-card", drafts.isComplete(open) ? card(open, { numbered: true }) : unfinished(open)),
    h(
      "p.editor-prompt",
      { role: "status", class: { repeat: Boolean(twin) } },
      twin ? t("editor.repeat", { id: twin }) : prompt(open),
    ),
    h(
      ".editor-cast",
      { role: "group", "aria-label": t("editor.characters") },
      CHARACTERS.map((character) => castMember(draft, character, keep)),
    ),
    h(".editor-detail", detail(draft, keep)),
    h(".editor-next", nextButtons(draft, keep)),
  );
}

/** @param {Card["kind"]} kind */
export function kindName(kind) {
  return t(`card.${kind}_title`, { floor: "" }).trim();
}

/** @param {Card} open */
function prompt(open) {
  const lacking = drafts.lacks(open);
  if (!lacking) return capital(cardText(open));
  return lacking === "characters" ? t(`editor.cast_${open.kind}`) : t(`editor.tap_${lacking}`);
}

/** @param {Card} open */
function unfinished(open) {
  const characters = Array.from({ length: drafts.CHARACTER_COUNT[open.kind] }, (_, place) => open.characters[place]);
  const title = open.floor ? t("card.floor_title", open) : kindName(open.kind);
  return h(
    "span.card",
    {
      class: { [open.podium ? `is-${open.podium}` : `kind-${open.kind}`]: true, "no-floor": !open.floor },
      role: "img",
      "aria-label": t("card.number", open),
    },
    h("span.card-head", h("span.card-number", open.id), title),
    cardPicture({ ...open, characters, floor: open.floor ?? 1 }),
  );
}

/**
 * @param {Draft} draft
 * @param {string} character
 * @param {Keep} keep
 */
function castMember(draft, character, keep) {
  const place = draft.open.characters.indexOf(character) + 1;
  const ordered = ["order", "pair"].includes(draft.open.kind);
  return h(
    "button.option",
    {
      type: "button",
      "aria-pressed": place > 0,
      "data-rank": ordered && place > 0 && place,
      "data-repeats": true,
      onclick: () => keep(drafts.withCharacter(draft, character)),
    },
    block(character, { alt: "" }),
    h("strong", characterName(character)),
  );
}

/** @type {(draft: Draft, keep: Keep) => unknown} */
function detail(draft, keep) {
  const { kind, podium, floor } = draft.open;
  if (kind === "trio") {
    const podiums = PODIUMS.map((value) => ({ value, label: capital(podiumName(value)), picture: emblem(value) }));
    /** @param {string} picked */
    const pick = (picked) => keep(drafts.withParts(draft, { podium: picked }));
    return choice(t("editor.podium"), podiums, podium, pick);
  }
  if (kind !== "floor") return null;
  const floors = drafts.FLOORS.map((value) => ({ value, label: String(value) }));
  /** @param {number} picked */
  const pick = (picked) => keep(drafts.withParts(draft, { floor: picked }));
  return choice(t("editor.floor"), floors, floor, pick);
}

/** @type {(draft: Draft, keep: Keep) => unknown} */
function nextButtons(draft, keep) {
  const { cards, open } = draft;
  const isInDeck = cards.some(({ id }) => id === open.id);
  /** @param {Draft} after */
  const goOn = (after) => {
    keep(after);
    /** @type {HTMLElement | null} */ (document.querySelector(".editor-kinds [aria-pressed=true]"))?.focus();
  };
  return [
    isInDeck && button(t("editor.remove"), () => goOn(drafts.withoutOpenCard(draft)), { icon: "trash" }),
    button(t(isInDeck ? "editor.done" : "editor.next"), () => goOn(drafts.withNextCard(draft)), {
      look: "green",
      icon: isInDeck ? "check" : "next",
      disabled: !drafts.isComplete(open),
    }),
  ];
}
