// Check this card: a few taps say which card lies on the table, and the host gives its verdict with the reason.

import { CHARACTERS, PODIUMS, drum, podiumName } from "../../lib/cast.js";
import { h } from "../../lib/dom.js";
import { capital, t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { button, dialog, notice } from "../../lib/widgets.js";
import { card, cardPicture } from "../cards.js";
import { pick } from "../questions.js";
import { nameOf, verdictText } from "../words.js";
import { doubtPrompt, doubted } from "./doubt.js";
import { photograph } from "./snapshot.js";

/** @import { CheckView } from "../protocol.js" */
/** @import { App, Kind } from "../types.js" */
/** @typedef {{kind: Kind, characters: string[], podium: string | null, floor: number | null}} Draft */

/** @type {Record<Kind, number>} */
const CHARACTER_COUNT = { trio: 3, order: 3, pair: 2, floor: 1 };
const KINDS = /** @type {Kind[]} */ (Object.keys(CHARACTER_COUNT));
const FLOORS = [1, 2, 3, 4, 5, 6, 7, 8];
const SAMPLE_FLOOR = 2;

/** @type {Draft | null} */
let draft = null;

/** @param {App} app @param {boolean} ofLastCall */
export function checkButton(app, ofLastCall) {
  const begin = () => {
    draft = null;
    return app.act({ do: "begin_check", of_last_call: ofLastCall });
  };
  return button(t("check.open"), begin, { icon: "eye", look: "small" });
}

/** @param {App} app */
export function checkDialog(app) {
  const { check, doubt } = app.view;
  if (!check) return null;
  const name = check.call && nameOf(app.view, check.call.seat);
  const named = check.params.character ? [check.params.character] : (check.card?.characters ?? []);
  return dialog(
    { key: "check", title: t("check.open"), onclose: () => app.act({ do: "end_check" }), look: "wide photo check" },
    h(
      ".frozen",
      photograph(
        doubt?.snapshot ?? check.snapshot,
        name ? t("check.at_call", { name }) : t("check.now"),
        doubt ? doubted(doubt) : named,
      ),
      h(".column", check.card ? (doubtPrompt(app, false) ?? outcome(app, check)) : nextTap(app)),
    ),
  );
}

/** @param {App} app */
function nextTap(app) {
  if (!draft) return [h("h3", t("check.kind")), h(".kinds", KINDS.map(kindButton))];
  const { kind, characters } = draft;
  /** @param {Partial<Draft>} more */
  const add = (more) => () => {
    const next = (draft = { kind, characters, podium: null, floor: null, ...more });
    const placed = kind === "trio" ? next.podium : kind !== "floor" || next.floor;
    return placed && next.characters.length === CHARACTER_COUNT[kind] && app.act({ do: "check", ...next });
  };
  const back = () => (draft = characters.length ? { kind, characters: characters.slice(0, -1), podium: null, floor: null } : null);
  const [title, choices] = choicesFor(draft, add);
  return [
    h(".row.check-step", h(".sketch", sketch(draft)), h("h3.grow", title), button(t("check.back"), back, { icon: "back", bare: true })),
    h(".picks", { key: characters.length }, choices),
  ];
}

/** @param {Draft} sofar @param {(more: Partial<Draft>) => () => unknown} add */
function choicesFor({ kind, characters }, add) {
  if (characters.length < CHARACTER_COUNT[kind]) {
    const stacked = kind === "order" || kind === "pair";
    const title = t(stacked ? (characters.length ? "check.above" : "check.lowest") : "check.who");
    /** @param {string} character */
    const choice = (character) => {
      const node = pick(character, add({ characters: [...characters, character] }));
      return { ...node, props: { ...node.props, disabled: characters.includes(character) } };
    };
    return [title, CHARACTERS.map(choice)];
  }
  if (kind === "floor") return [t("check.floor"), FLOORS.map((floor) => button(String(floor), add({ floor })))];
  /** @param {string} podium */
  const choice = (podium) => h("button.button.pick", { type: "button", onclick: add({ podium }) }, drum(podium), capital(podiumName(podium)));
  return [t("check.podium"), PODIUMS.map(choice)];
}

/** @param {Kind} kind */
function kindButton(kind) {
  const blank = { kind, characters: [], podium: null, floor: null };
  return h("button.button.pick", { type: "button", onclick: () => (draft = blank) }, sketch(blank), t(`terms.kind_${kind}`));
}

/** The card so far, with a gap for each character to come. @param {Draft} sofar */
function sketch({ kind, characters, podium, floor }) {
  const slots = Array.from({ length: CHARACTER_COUNT[kind] }, (_, index) => characters[index] ?? null);
  const picture = cardPicture({ kind, characters: slots, podium, floor: floor ?? SAMPLE_FLOOR });
  return h("span.card", { class: `kind-${kind}` }, picture);
}

/** @param {App} app @param {CheckView} check */
function outcome(app, { card: face, key, params, call, can_award }) {
  if (key === null) return notice("info", t("photo.settling"));
  const [good, open] = [key === "holds", key === "look" || key === "undecided"];
  const name = call && nameOf(app.view, call.seat);
  const undoable = !good && app.state.game.undo === "photo" && app.view.album.at(-1)?.n === call?.n;
  const another = () => {
    draft = null;
    return app.act({ do: "check" });
  };
  return [
    h(
      ".verdict",
      { role: "status", class: open ? "open" : good ? "good" : "bad" },
      card(face, { captioned: true }),
      h(
        ".verdict-words",
        h("span.verdict-mark", icon(open ? "help" : good ? "check" : "close")),
        !open && h("strong", t(good ? "check.matches" : "check.fails")),
        !good && h("p", verdictText({ key, params })),
      ),
    ),
    h(
      ".row",
      undoable && button(t("check.take_back", { name }), () => app.host("undo"), { icon: "undo", look: "red" }),
      can_award && button(t("check.award", { name }), () => app.act({ do: "end_check", award: true }), { icon: "star", look: "gold" }),
      button(t("photo.another"), another, { icon: "cards" }),
      button(t("photo.done"), () => app.act({ do: "end_check" }), { icon: "play", look: "green" }),
    ),
  ];
}
