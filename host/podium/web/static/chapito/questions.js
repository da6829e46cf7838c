// When the podiums are in doubt: one question, with pictures. When they are lost: one instruction at a time.

import { PODIUMS, block, characterName, drum, podiumName, sensedBlock, stack } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button } from "../lib/widgets.js";
import { local } from "./local.js";
import { whyButton } from "./why.js";
import { yesOrNo } from "./yes-or-no.js";

const ANSWER_ICONS = {
  held: "hand",
  fell: "fall",
  aside: "next",
  nothing: "bump",
  accept: "check",
  empty: "check",
  done: "close",
};

const PICTURES = {
  missing: ({ blocks }, unsure) =>
    h(
      ".row.centre.in-question",
      blocks.map((character) => sensedBlock(character, unsure)),
    ),
  dropped: () => h(".question-sign", icon("fall")),
  clutter: ({ podium, blocks }, unsure) =>
    h(".fitted", h(".table-picture", { style: { "--floors": blocks.length } }, stack(podium, blocks, [], unsure))),
  unstack: ({ podium }) => h(".instruction", h("span.block.anyone", "?"), icon("up"), drum(podium)),
  restack: ({ podium, blocks }) => h(".instruction", block(blocks[0]), icon("down"), drum(podium)),
};

export function promptBox({ key, title, tone = "" }, ...children) {
  return h("section.panel.prompt", { key, class: tone, "aria-live": "polite" }, h("h2", title), children);
}

export function isResync({ kind }) {
  return kind === "unstack" || kind === "restack";
}

export function questionPrompt(app) {
  const { question, question_id: id } = app.state.table;
  const { kind, podium, blocks, answers } = question;
  const answer = (choice) => () => {
    local(app).unheardAt = null;
    return app.send({ to: "table", do: "answer", choice, question: id });
  };
  if (kind === "which") return which(app, question, answer);
  const isGuess = kind === "missing" && blocks.some((each) => app.state.table.unsure.includes(each));
  const params = {
    podium: podium && podiumName(podium),
    names: blocks.map(characterName),
    name: blocks[0] && characterName(blocks[0]),
  };
  return promptBox(
    { key: `${kind} ${podium} ${blocks}`, title: t(isGuess ? "ask.missing_unsure" : `ask.${kind}`, { ...params, count: blocks.length }) },
    isResync(question) && h("p.hint", t("ask.resync")),
    PICTURES[kind](question, app.state.table.unsure),
    answers.map((choice) =>
      button(t(`answer.${choice}`), answer(choice), {
        icon: ANSWER_ICONS[choice],
        look: isResync(question) ? "small" : "",
      }),
    ),
    yesOrNo(app),
    asides(app, () => (local(app).dialog = "fix")),
  );
}

function asides(app, fixByHand) {
  const why = whyButton("question", app.state.table.question_id);
  return h(".asides", button(t("ask.none"), fixByHand, { icon: "pencil", look: "small" }), why);
}

function which(app, { podium, floor, blocks }, answer) {
  return promptBox(
    {
      key: `which ${podium} ${floor}`,
      title: t("ask.which", { names: list(blocks.map(characterName), "disjunction") }),
    },
    h(".row.centre", drum(podium), h("p", t("ask.where", { podium: podiumName(podium), floor }))),
    h(
      ".picks",
      blocks.map((character) => pick(character, answer(character))),
    ),
    yesOrNo(app),
    asides(app, () => (local(app).fixing = { podium, index: floor - 1 })),
    app.state.host?.reads_tags && h("p.hint", t("ask.wave")),
  );
}

export function pick(character, onclick) {
  return h(
    "button.button.pick",
    { type: "button", key: character, onclick },
    block(character, { alt: "" }),
    characterName(character),
  );
}

/** The blocks of `wanted` that stand otherwise in `table`. */
export function misplaced(wanted, table) {
  return PODIUMS.flatMap((podium) => wanted[podium].filter((character, index) => table[podium][index] !== character));
}
