// Taking a seat: the table's code (the QR code brings it along), then a name.

import { ask } from "../lib/app.js";
import { h, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { parade } from "../lib/parade.js";
import { button, field, form, notice, panel } from "../lib/widgets.js";
import { ownToken } from "./token.js";

const REFRESH_MS = 2000;
const REPLY_MS = 8000;
const draft = { code: location.hash.slice(1), name: "", players: null, problem: null, unseated: false, away: false };
let refreshTimer = null;
let seated = () => {};
let spell = 0; // of refreshing: the answer to an earlier one is dropped

// Scanning a new QR code may reuse this tab without loading the page again.
addEventListener("hashchange", () => location.reload());

/** `onseated` is given the seat's token. */
export function startJoining(unseated, onseated) {
  seated = onseated;
  Object.assign(draft, { players: null, problem: null, unseated });
  if (draft.code) refresh();
}

function join(fields) {
  const body = JSON.stringify({ code: draft.code.trim(), token: ownToken, ...fields });
  const signal = AbortSignal.timeout(REPLY_MS);
  return ask("/join", { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
}

function sitDown() {
  stopRefreshing();
  seated(ownToken);
  redraw();
}

async function checkCode() {
  const { body, problem } = await join();
  Object.assign(draft, { players: body?.players ?? null, problem, away: false });
  if (body?.joined) sitDown();
  else if (body) refreshSoon();
}

function refreshSoon() {
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refresh, REFRESH_MS);
}

/** Games start, seats are freed and the code changes while this page is open. A dead code is tried only once. */
async function refresh() {
  const asked = spell;
  const { body, key, problem } = await join();
  if (asked !== spell) return;
  if (body?.joined) return sitDown();
  draft.away = key === "offline";
  if (key === "wrong_code") return askForCode(t("join.old_code"));
  if (!draft.players) draft.problem = problem;
  draft.players = body?.players ?? draft.players;
  refreshSoon();
  redraw();
}

function stopRefreshing() {
  clearTimeout(refreshTimer);
  spell += 1;
}

function askForCode(problem) {
  stopRefreshing();
  Object.assign(draft, { code: "", players: null, problem, away: false });
  history.replaceState(null, "", location.pathname);
  redraw();
}

export function joinPage() {
  return h(
    ".page.narrow",
    parade(),
    h("h2.poster-title", t("join.title")),
    draft.unseated && notice("info", t("join.unseated")),
    draft.players ? nameStep() : codeStep(),
    draft.away ? notice("bad", t("join.away")) : draft.problem && notice("bad", draft.problem),
  );
}

function codeStep() {
  const box = {
    key: "code",
    class: "code-box",
    required: true,
    maxlength: 12,
    autocapitalize: "characters",
    autocomplete: "off",
  };
  return panel(
    null,
    form(
      checkCode,
      field(t("join.code"), draft.code, typeCode, box),
      goButton(),
    ),
  );
}

function typeCode(text) {
  stopRefreshing();
  draft.code = text;
}

function nameStep() {
  const sit = async (name) => {
    const { body, key, problem } = await join({ name });
    if (key === "wrong_code") return askForCode(t("join.old_code"));
    draft.away = key === "offline"; // the next refresh takes it back
    draft.problem = draft.away ? null : problem;
    if (body) sitDown();
  };
  const free = draft.players.filter((player) => !player.taken);
  const box = { key: "name", required: true, maxlength: 24, autocomplete: "given-name" };
  return panel(
    t("join.who"),
    free.map(({ name }) => button(name, () => sit(name), { icon: "person", look: "big gold" })),
    form(
      () => sit(draft.name.trim()),
      field(t(free.length ? "join.other_name" : "join.name"), draft.name, (text) => (draft.name = text), box),
      goButton(),
    ),
  );
}

function goButton() {
  return button(t("join.go"), null, { type: "submit", icon: "next", look: "big red" });
}
