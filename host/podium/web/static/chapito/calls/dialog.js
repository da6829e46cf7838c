// A frozen table on the shared screen: callers and cards are picked at leisure (C13).

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { captions } from "../../lib/ringmaster.js";
import { button, dialog, notice } from "../../lib/widgets.js";
import { callersHand } from "../hands.js";
import { local } from "../local.js";
import { verdictView } from "../moments.js";
import { allSeats, noHandsText, seatButtons, sharedSeats, winnersText } from "../players.js";
import { checkButton } from "./check.js";
import { lastCallTools } from "./corner.js";
import { doubtPrompt, doubted } from "./doubt.js";
import { pickRow } from "./picks.js";
import { call } from "./send.js";
import { photograph } from "./snapshot.js";
import { tagWaver, whoseCard } from "./tagged.js";

/** @import { FrozenView } from "../protocol.js" */
/** @import { App } from "../types.js" */

/** @param {App} app */
export function frozenDialog(app) {
  const { frozen, doubt, check, winners, mode } = app.view;
  if (!frozen || check) return null;
  const done = () => app.act({ do: "done" });
  const marked = doubt ? doubted(doubt) : [local(app).judged?.params.character];
  return dialog(
    { key: "photo", title: t("photo.call"), onclose: done, look: "wide photo" },
    h(
      ".frozen",
      { class: { rivals: frozen.picks.length > 1 && !doubt && !frozen.card } },
      photograph(doubt?.snapshot ?? frozen.snapshot, t(frozen.settling ? "photo.settling" : "photo.frozen"), marked),
      h(".column", doubtPrompt(app, false) ?? (mode === "hands" ? dealtCards(app) : realCards(app, frozen))),
    ),
    h(
      ".row.dialog-foot.photo-foot",
      captions(),
      winners.length > 0 && notice("good", h("strong", winnersText(app.view)), " ", t("photo.anyone_else")),
      button(t(winners.length ? "photo.finish" : "photo.done"), done, { icon: "play", look: "green" }),
    ),
  );
}

/** A tap on a name is the whole call, unless several cards match. @param {App} app @param {FrozenView} frozen */
function realCards(app, frozen) {
  if (frozen.card) return whoseCard(app, frozen.card);
  const { view } = app;
  const rows = frozen.picks.map((pick) => pickRow(app, pick));
  const verdict = verdictHere(app);
  if (view.mode === "referee") return [verdict, rows, h(".row", checkButton(app, false)), tagWaver(app)];
  const others = allSeats(view).filter((seat) => frozen.picks.every((pick) => pick.seat !== seat));
  const first = rows.length === 0 && !verdict;
  const names = seatButtons(view, others, (/** @type {number} */ seat) => call(app, seat));
  return [
    rows.length ? h(".pick-rows", rows) : verdict && [verdict, lastCallTools(app)],
    others.length > 0 && h("h3", t(first ? "photo.who" : "photo.next")),
    h("div", { key: "names", class: { callers: first } }, names),
    first && tagWaver(app),
  ];
}

/** Who calls, then which of their cards, then the verdict. @param {App} app */
function dealtCards(app) {
  const { view } = app;
  const here = local(app);
  /** @type {number[]} */
  const seats = sharedSeats(view);
  if (seats.length === 0) return h("p", noHandsText(app));
  const caller = seats.length === 1 ? seats[0] : (seats.find((seat) => seat === here.caller) ?? null);
  /** @param {number | null} seat */
  const choose = (seat) => {
    Object.assign(here, { caller: seat, judged: null });
    if (view.peek !== null) app.act({ do: "peek", seat: null });
  };
  if (here.judged) {
    const another = button(t("photo.another"), () => choose(caller), { icon: "cards" });
    const next = seats.length > 1 ? [h("h3", t("photo.next")), seatButtons(view, seats, choose)] : h(".row", another);
    return [verdictHere(app), next];
  }
  if (view.waiting.length) return notice("info", t("photo.settling"));
  return [
    seats.length > 1 && [
      h("h3", t("photo.who")),
      h("div", { class: { callers: caller === null } }, seatButtons(view, seats, choose, caller)),
    ],
    caller !== null && callersHand(app, caller),
  ];
}

/** @param {App} app */
function verdictHere(app) {
  const { judged } = local(app);
  return judged && h("div", { key: "verdict", role: "status" }, verdictView(app.view, judged));
}
