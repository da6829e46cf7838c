// On the start form, what is each player's own: an emblem, a button, and the terms that even out the game.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { sameName } from "../lib/names.js";
import { listenToButtons } from "../lib/player-buttons.js";
import { button, choice, dialog, notice, stepper, toggle } from "../lib/widgets.js";
import { EMBLEMS, medal, shareEmblems } from "./emblems.js";
import { buttonOf, keycap } from "./one-press.js";

/** @import { Button } from "../lib/player-buttons.js" */
/** @import { Emblem, Fairness, Home, Kind, Offer, Player, Preset } from "./types.js" */
/** @import { Row } from "../start/names.js" */
/** @typedef {{app: Home, players: Row[], target: number, dealt: boolean}} Lineup */

const USUAL_TARGET = 7;
/** @type {Kind[]} */
const KINDS = ["pair", "floor", "trio", "order"];

// By row, what has been changed on this form. From Start on it goes by the name, and the rows are new.
/** @type {Map<number, Fairness>} */
const edits = new Map();
/** @type {Map<number, Button | null>} */
const claimed = new Map();
/** @type {number | null} */
let editing = null;
/** @type {{player: Row, players: Row[], insists: boolean} | null} Who is to press their button now. */
let claiming = null;

/**
 * By seat, as the host wants it.
 * @param {Pick<Lineup, "players"> & {app: Pick<Home, "state">}} lineup
 * @returns {(Fairness & {preset: Preset, emblem: Emblem})[]}
 */
export function fairness({ app, players }) {
  const remembered = Object.entries(offered(app).remembered);
  const chosen = players.map(
    ({ id, shown }) => edits.get(id) ?? remembered.find(([name]) => sameName(name, shown))?.[1] ?? {},
  );
  const emblems = shareEmblems(chosen.map(({ emblem }) => emblem));
  return chosen.map((terms, seat) => ({ ...terms, preset: terms.preset ?? "full", emblem: emblems[seat] }));
}

/** @param {Pick<Home, "state">} app */
function offered(app) {
  return /** @type {Offer} */ (app.state.offers.chapito);
}

/** A preset, with the player's own changes. @param {Lineup} lineup @param {Fairness & {preset: Preset}} terms */
function spelledOut({ app, target }, terms) {
  const preset = offered(app).presets[terms.preset];
  return {
    target: terms.target ?? Math.max(1, Math.round((preset.target * target) / USUAL_TARGET)),
    kinds: terms.kinds ?? preset.kinds,
    hints: terms.hints ?? preset.hints,
    falls_cost: terms.falls_cost ?? preset.falls_cost,
  };
}

/** @param {Fairness} terms */
function isAdjusted({ target, kinds, hints, falls_cost }) {
  return [target, kinds, hints, falls_cost].some((detail) => detail != null);
}

/** @param {Lineup} lineup @param {number} seat */
export function termsButton(lineup, seat) {
  const terms = fairness(lineup)[seat];
  const level = t(isAdjusted(terms) ? "terms.own" : `terms.${terms.preset}`);
  return h(
    "button.button.small.terms-button",
    {
      type: "button",
      "aria-label": t("terms.open", { name: lineup.players[seat].shown, level }),
      onclick: () => (editing = lineup.players[seat].id),
    },
    medal(terms.emblem),
    h("span", level),
  );
}

/** @param {Lineup} lineup */
export function termsDialog(lineup) {
  const seat = lineup.players.findIndex(({ id }) => id === editing);
  if (seat < 0) return null;
  const { id, shown } = lineup.players[seat];
  const all = fairness(lineup);
  const terms = all[seat];
  const onclose = () => (editing = null);
  const presets = /** @type {Preset[]} */ (Object.keys(offered(lineup.app).presets)).map((value) => ({
    value,
    label: t(`terms.${value}`),
    hint: summary(spelledOut(lineup, { preset: value }), lineup.dealt),
  }));
  /** Whoever had it gets this player's in exchange. @param {Emblem} emblem */
  const wear = (emblem) => {
    const wearer = all.findIndex((each) => each.emblem === emblem);
    if (wearer >= 0) edits.set(lineup.players[wearer].id, { ...all[wearer], emblem: terms.emblem });
    edits.set(id, { ...terms, emblem });
    return lineup.app.host("try_sound", { sound: `jingle-${emblem}` });
  };
  /** @param {Preset} preset */
  const adopt = (preset) => edits.set(id, { preset, emblem: terms.emblem });
  const emblems = EMBLEMS.map((value) => ({ value, picture: medal(value, { named: true }) }));
  return dialog(
    { key: "terms", title: shown, onclose, look: "terms" },
    choice(t("terms.title"), presets, isAdjusted(terms) ? null : terms.preset, adopt, { look: "tiles" }),
    h(
      "details.fold",
      h("summary", t("terms.details")),
      details(spelledOut(lineup, terms), lineup.dealt, (change) => edits.set(id, { ...terms, ...change })),
    ),
    choice(t("terms.emblem"), emblems, terms.emblem, wear, { look: "medals" }),
    h(".row.dialog-foot", h("p.hint.grow", t("terms.remembered")), button(t("terms.done"), onclose, { look: "green" })),
  );
}

/** @param {ReturnType<typeof spelledOut>} terms @param {boolean} dealt */
function summary({ target, kinds, hints, falls_cost }, dealt) {
  const parts = [
    t("terms.cards", { count: target }),
    dealt && kinds.length < KINDS.length && t("terms.simple"),
    hints && t("terms.lit"),
    !falls_cost && t("terms.spared"),
  ];
  return parts.filter(Boolean).map((part) => h("span", part, " "));
}

/** @param {ReturnType<typeof spelledOut>} terms @param {boolean} dealt @param {(change: Fairness) => void} change */
function details({ target, kinds, hints, falls_cost }, dealt, change) {
  /** @param {Kind} kind */
  const kindSwitch = (kind) => {
    const on = kinds.includes(kind);
    const onclick = () => change({ kinds: on ? kinds.filter((each) => each !== kind) : [...kinds, kind] });
    const attributes = { type: "button", "aria-pressed": on, disabled: on && kinds.length === 1, onclick };
    return h("button.option", attributes, h("strong", t(`terms.kind_${kind}`)));
  };
  return h(
    ".column",
    stepper(t("start.target"), target, { min: 1, max: 20 }, (/** @type {number} */ to) => change({ target: to })),
    dealt && h("fieldset.choice", h("legend", t("terms.kinds")), h(".options", KINDS.map(kindSwitch))),
    toggle(t("terms.hints"), hints, () => change({ hints: !hints })),
    toggle(t("terms.falls_cost"), falls_cost, () => change({ falls_cost: !falls_cost })),
  );
}

/** @param {Row} player */
export function keyOf({ id, shown, bot }) {
  return bot ? null : claimed.has(id) ? claimed.get(id) : buttonOf(/** @type {Player} */ ({ name: shown }));
}

/** @param {Lineup} lineup @param {number} seat */
export function claimButton({ players }, seat) {
  const player = players[seat];
  const key = keyOf(player);
  const waiting = claiming?.player.id === player.id;
  const onclick = () => {
    listenToButtons(hearClaim);
    claiming = waiting ? null : { player, players, insists: true };
    claimed.set(player.id, null);
  };
  const label = t(key ? "press.has" : "press.claim", { name: player.shown, key: key?.label });
  return h(
    "button.button.small.claim-button",
    { type: "button", class: { gold: waiting }, "aria-label": label, title: label, disabled: player.bot, onclick },
    key ? keycap(key) : [icon("key"), h("span", t("press.key"))],
  );
}

/** Each claim leads on to the next player, whom the last one's drumming does not rob of a turn. @param {Button} pressed @param {boolean} down */
function hearClaim(pressed, down) {
  if (!claiming || !down || !document.querySelector(".claim-button.gold")) return false;
  const { player, players, insists } = claiming;
  const holder = players.find((each) => keyOf(each)?.id === pressed.id);
  if (holder && !insists) return true;
  if (holder) claimed.set(holder.id, null);
  claimed.set(player.id, pressed);
  const next = players.slice(players.indexOf(player)).find((each) => !keyOf(each) && !each.bot);
  claiming = next ? { player: next, players, insists: false } : null;
  return true;
}

export function stopClaiming() {
  claiming = null;
}

export function claimPrompt() {
  const name = claiming?.player.shown;
  return name && notice("info", h("strong", t("press.now", { name })), " ", t("press.now_hint"));
}
