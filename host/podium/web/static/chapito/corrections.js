// "Oops!": whatever the referee got wrong is put right, and the likely thing with one more tap.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, dialog } from "../lib/widgets.js";
import { card } from "./cards.js";
import { sortFixes } from "./likely-fixes.js";
import { local } from "./local.js";
import { allSeats, seatButtons } from "./players.js";
import { reportLink, whyButton } from "./why.js";
import { nameOf } from "./words.js";

/** @import { Fix } from "./likely-fixes.js" */
/** @import { Action, App, Penalty } from "./types.js" */

/** @param {App} app */
export function correctionsDialog(app) {
  const here = local(app);
  if (here.dialog !== "corrections") return null;
  const onclose = () => (here.dialog = null);
  const offered = tools(app, onclose);
  const possible = /** @type {Fix[]} */ (Object.keys(offered)).filter((fix) => offered[fix]);
  const { likely, others } = sortFixes(situation(app), possible);
  /** @param {Fix[]} fixes */
  const box = (fixes) =>
    h(
      ".tools",
      fixes.map((fix) => offered[fix]),
    );
  return dialog(
    { key: "corrections", title: t("fix.title"), onclose, look: "corrections" },
    box(likely),
    h("details.fold", h("summary", t("fix.more")), box(others), h(".asides", app.view.penalty && whyButton("penalty", app.view.penalty.fall), reportLink())),
  );
}

/** @param {App} app */
function situation(app) {
  const { view, state } = app;
  return {
    justFellWithPrintedCards: Boolean(view.penalty?.fresh) && view.mode === "printed",
    justFell: Boolean(view.penalty?.fresh),
    justCalled: local(app).calledAt === view.moves && ["photo", "rest"].includes(state.game.undo ?? ""),
    illegal: Boolean(view.halt?.illegal),
    inDoubt: !state.table.sure,
    justCorrected: local(app).correctedAt === view.moves || state.game.undo === "stacks",
  };
}

/**
 * Each correction's control, or nothing if it cannot be made now.
 * @param {App} app
 * @param {() => void} close
 * @returns {Record<Fix, unknown>}
 */
function tools(app, close) {
  const { view } = app;
  const { penalty } = view;
  const { undo } = app.state.game;
  const here = local(app);
  /** @param {() => unknown} correct */
  const closing = (correct) => () => {
    close();
    here.correctedAt = view.moves;
    return correct();
  };
  /** @param {Action} action */
  const act = (action) => closing(() => app.act(action))();
  /** @param {string} key @param {string} icon @param {() => unknown} correct */
  const tool = (key, icon, correct) => button(t(key), closing(correct), { icon, key });
  /** @param {number[]} seats @param {(seat: number) => Action} action @param {number | null} [current] */
  const names = (seats, action, current) =>
    seatButtons(view, seats, (/** @type {number} */ seat) => act(action(seat)), current);
  const several = view.players.length > 1;
  return {
    undo: undo && tool(`fix.undo_${undo}`, "undo", () => app.host("undo")),
    no_penalty: penalty && tool("fix.cancel_penalty", "check", () => app.act({ do: "cancel_penalty", fall: penalty.fall })),
    allow: situation(app).illegal && tool("halt.allow", "check", () => app.act({ do: "accept" })),
    fall: tool("fix.fall", "fall", () => app.send({ to: "table", do: "fall" })),
    stack: tool("fix.stack", "pencil", () => (here.dialog = "fix")),
    foul: view.can_foul && tool("fix.foul", "whistle", () => app.act({ do: "foul" })),
    resync: tool("fix.resync", "stack", () => app.send({ to: "table", do: "resync" })),
    whose_fall:
      penalty &&
      several &&
      group(
        t("fix.whose_fall", { name: nameOf(view, penalty.seat) }),
        names(
          allSeats(view).filter((seat) => seat !== penalty.seat),
          (seat) => ({ do: "reassign_penalty", seat, fall: penalty.fall }),
        ),
      ),
    other_card: penalty && returnChoices(penalty, act),
    turn:
      several &&
      group(
        t("fix.turn"),
        names(allSeats(view), (seat) => ({ do: "set_turn", seat }), view.turn),
      ),
  };
}

/** @param {string} title @param {unknown[]} children */
function group(title, ...children) {
  return h(".column.tool-group", { key: title, role: "group", "aria-label": title }, h("h3", title), children);
}

/**
 * C16: the player may give back another of their scored cards instead.
 * @param {Penalty} penalty
 * @param {(action: Action) => unknown} act
 */
export function returnChoices({ fall, card: returned, choices }, act) {
  const others = choices.filter(({ id }) => id !== returned?.id);
  if (others.length === 0) return null;
  return group(
    t("fix.return"),
    h(
      ".deck-grid",
      others.map((face) => card(face, { onclick: () => act({ do: "return_card", card: face.id, fall }) })),
    ),
  );
}
