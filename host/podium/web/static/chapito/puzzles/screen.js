// A puzzle under way: the picture to build, then the cards to match, then the stars.

import { block, characterName, drum, podiumName } from "../../lib/cast.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { button } from "../../lib/widgets.js";
import { cardsPanel, phoneScreen, sharedScreen } from "../goals/screens.js";
import { haltPrompt } from "../halt.js";
import { local } from "../local.js";
import { bookDialog, puzzleStars } from "./book.js";

/** @import { App, HintView, View } from "./types.js" */

/** @param {App} app */
export function screen(app) {
  return sharedScreen(app, parts(app), bookDialog(app));
}

/** @param {App} app */
export function phone(app) {
  return [phoneScreen(app, parts(app)), bookDialog(app)];
}

/** @param {App} app */
function parts(app) {
  const { view } = app;
  const solved = view.phase === "solved";
  return {
    headline: solved ? t("verdict.bravo", { name: view.player }) : t("puzzle.go", { count: view.puzzle.grade }),
    score: score(view),
    middle: haltPrompt(app, null) ?? (solved ? reward(app) : goals(view)),
    controls: [
      button(t("puzzle.hint"), () => app.act({ do: "hint" }), {
        icon: "eye",
        look: "gold",
        disabled: solved || view.halt !== null,
      }),
      button(t("puzzle.again"), () => app.act({ do: "choose", puzzle: view.puzzle.id }), {
        icon: "undo",
        disabled: view.moves === 0,
      }),
      button(t("puzzle.choose"), () => (local(app).dialog = "book"), { icon: "star" }),
    ],
  };
}

/** The stars are those that a solution would earn now. @param {View} view */
function score({ player, puzzle, moves, earned }) {
  return h(
    "section.panel.goals-score.puzzle-score",
    h(".grow", h("h2", t("puzzle.title", puzzle)), h("p", player)),
    puzzleStars(earned),
    h("p.goals-count", h("strong", { key: moves }, moves), t("puzzle.moves", { count: moves })),
  );
}

/** @param {View} view */
function goals(view) {
  const faces = view.goals.map(({ card, holds }) => ({ ...card, lit: holds }));
  return cardsPanel(view.hint ? hintStrip(view.hint) : h("h2", t("puzzle.cards", { count: faces.length })), faces);
}

/** @param {HintView} hint */
function hintStrip({ blocks, target }) {
  if (!target) return h(".puzzle-hint", { role: "status" }, icon("undo"), h("p", t("puzzle.hint_back")));
  const params = { character: characterName(blocks[0]), podium: podiumName(target) };
  return h(
    ".puzzle-hint",
    { role: "status" },
    block(blocks[0], { alt: "" }),
    icon("next"),
    drum(target),
    h("p", t(blocks.length > 1 ? "puzzle.hint_stack" : "puzzle.hint_block", params)),
  );
}

/** @param {App} app */
function reward(app) {
  const { earned, moves, hints, puzzle } = app.view;
  return h(
    "section.curtain-call.puzzle-reward",
    { key: "reward" },
    puzzleStars(earned),
    h("h2.poster-title", t("puzzle.solved_in", { count: moves })),
    moves > puzzle.grade && h("p", t("puzzle.could_be", { count: puzzle.grade })),
    hints > 0 && h("p", t("puzzle.with_hints", { count: hints })),
    button(t("puzzle.next"), () => app.act({ do: "choose" }), { icon: "next", look: "big gold" }),
  );
}
