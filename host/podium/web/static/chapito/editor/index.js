// For the owner of a boxed game: its deck, entered by tapping. The draft stays in this browser until it is saved.

import { ask } from "../../lib/app.js";
import { CHARACTERS } from "../../lib/cast.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/remember.js";
import { button, confirmation, dialog, notice } from "../../lib/widgets.js";
import { card } from "../cards.js";
import { bench, kindName } from "./bench.js";
import * as drafts from "./draft.js";

/** @typedef {import("./draft.js").Card} Card */
/** @typedef {{ state: { decks: Record<string, Card[]>, settings: { decks: Record<string, string | null> } } }} App */

const DECK = "chapito";
const DRAFT = "chapito.deck-draft";

let draft = drafts.recovered(recall(DRAFT), CHARACTERS);
let isOpen = false;
/** @type {"clear" | "replace" | null} */
let asking = null;
/** @type {(() => unknown) | null} What was asked for while a card was unfinished. */
let leaving = null;
/** @type {string | undefined} */
let problem;

/** @param {drafts.Draft} changed */
function keep(changed) {
  draft = changed;
  problem = undefined;
  remember(DRAFT, draft);
}

/** @param {() => unknown} goOn */
function leaveOpenCard(goOn) {
  if (drafts.isUnfinished(draft)) leaving = goOn;
  else goOn();
}

/**
 * The button in the settings, and the editor while it is open.
 * @param {App} app
 */
export function deckEditor(app) {
  const count = drafts.cardsOf(draft).length;
  const open = () => {
    draft = drafts.recovered(recall(DRAFT) ?? draft, CHARACTERS); // another tab may have gone on with it
    isOpen = true;
  };
  return [
    button(count ? t("editor.go_on", { count }) : t("editor.open"), open, { icon: "pencil", look: "small" }),
    isOpen && editor(app),
    asking && question(app),
    leaving && unfinishedQuestion(leaving),
  ];
}

/** @param {App} app */
function editor(app) {
  const cards = drafts.cardsOf(draft);
  const twins = drafts.repeats(cards);
  const twin = drafts.isComplete(draft.open) ? twins.get(draft.open.id) : undefined;
  return dialog(
    { key: "deck-editor", title: t("editor.title"), look: "wide editor", onclose: () => (isOpen = false) },
    bench(draft, twin, keep),
    cards.length ? deckSoFar(app, cards, twins) : beginning(app),
  );
}

/** @param {App} app */
function beginning(app) {
  const inUse = app.state.decks[DECK];
  const copy = () => leaveOpenCard(() => keep(drafts.draftOf(inUse)));
  return h(
    ".editor-deck.row",
    h("p.hint.grow", t("editor.hint")),
    button(t("editor.from_deck", { count: inUse.length }), copy, { look: "small" }),
  );
}

/**
 * @param {App} app
 * @param {Card[]} cards
 * @param {Map<string, string>} twins
 */
function deckSoFar(app, cards, twins) {
  const tally = drafts.KINDS.map((kind) =>
    h("span.badge", `${kindName(kind)} × ${cards.filter((each) => each.kind === kind).length}`),
  );
  const use = () => leaveOpenCard(() => (app.state.settings.decks[DECK] ? (asking = "replace") : save()));
  return h(
    ".editor-deck.column",
    h(
      ".row",
      h(".row.grow.editor-tally", tally),
      button(t("editor.clear"), () => (asking = "clear"), { look: "small", icon: "trash" }),
      button(t("editor.save", { count: cards.length }), use, { look: "gold", icon: "check" }),
    ),
    problem && notice("bad", problem),
    twins.size > 0 && notice("info", t("editor.repeats", { count: twins.size })),
    h("p.hint", t("editor.change")),
    h(
      "ul.deck-grid.plain",
      cards.map((each) => listed(each, twins.get(each.id))),
    ),
  );
}

/**
 * @param {Card} face
 * @param {string | undefined} twin
 */
function listed(face, twin) {
  const onclick = () => {
    if (face.id !== draft.open.id) leaveOpenCard(() => keep(drafts.opening(draft, face)));
    document.querySelector(".editor-bench")?.scrollIntoView({ block: "end" });
  };
  return h(
    "li",
    { key: face.id, "aria-current": face.id === draft.open.id },
    card(face, { onclick, numbered: true }),
    twin && h("span.badge", t("editor.same_as", { id: twin })),
  );
}

/** @param {App} app */
function question(app) {
  const onclose = () => (asking = null);
  if (asking === "clear") {
    const text = t("editor.clear_text", { count: drafts.cardsOf(draft).length });
    const onyes = () => keep(drafts.draftOf());
    return confirmation({ title: t("editor.clear_title"), text, yes: t("editor.clear"), onyes, onclose });
  }
  const text = t("deck.replace_text", { file: app.state.settings.decks[DECK] });
  return confirmation({ title: t("deck.replace"), text, yes: t("editor.replace"), onyes: save, onclose });
}

/** @param {() => unknown} onyes */
function unfinishedQuestion(onyes) {
  const isChange = draft.cards.some(({ id }) => id === draft.open.id);
  return confirmation({
    title: t("editor.unfinished", draft.open),
    text: t(isChange ? "editor.unfinished_change" : "editor.unfinished_card"),
    yes: t("editor.unfinished_yes"),
    onyes,
    onclose: () => (leaving = null),
  });
}

async function save() {
  const address = `/decks/${DECK}?name=${encodeURIComponent(t("editor.file"))}`;
  ({ problem } = await ask(address, { method: "PUT", body: drafts.asCsv(drafts.cardsOf(draft)) }));
  if (problem) return;
  keep(drafts.draftOf());
  isOpen = false;
}
