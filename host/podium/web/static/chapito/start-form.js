// Chapito's start form. Behind its door: how the cards are held, the rules, and each player's own terms.

import { invitation } from "../dashboard/phones.js";
import { printLink, printWarning } from "../dashboard/printing.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, choice, panel, stepper, toggle } from "../lib/widgets.js";
import { changeOptions, optionsOf, startFrame } from "../start/form.js";
import { namesPanel, phoneOf, seated } from "../start/names.js";
import { takeOverEarlierForms } from "./earlier-forms.js";
import { medal } from "./emblems.js";
import { handOutButtons } from "./one-press.js";
import { claimButton, claimPrompt, fairness, keyOf, stopClaiming, termsButton, termsDialog } from "./terms.js";

/** @import { Home, View } from "./types.js" */
/** @typedef {keyof typeof HOLDINGS} Holding */
/** @typedef {ReturnType<typeof read>} Draft */

const GAME = "chapito";
const HOLDINGS = { real: "cards", screen: "laptop", phones: "phone", referee: "whistle" };
const USUAL = {
  mode: /** @type {View["mode"]} */ ("hands"),
  target: 7,
  easy: false,
  open_hands: false,
  rest_buttons: true,
  // These two are not kept with the options.
  with_phones: /** @type {boolean | null} */ (null),
  first_row: /** @type {number | null} */ (null),
};
const BY_LOT = "lot";

/** @param {Partial<typeof USUAL>} options */
const change = (options) => changeOptions(GAME, options);

/** @param {Home} app */
export function startForm(app) {
  takeOverEarlierForms(app);
  const draft = read(app);
  const { room, holding, lineup } = draft;
  const terms = fairness(lineup);
  const front = [
    holding === "referee"
      ? panel(t("start.referee"), h("p", t("start.no_players")))
      : namesPanel(app, room, (seat) => medal(terms[seat].emblem)),
    holding === "phones" && panel(null, invite(app)),
  ];
  const door = { summary: summary(draft), inside: () => behindTheDoor(app, draft), onclose: stopClaiming };
  return [startFrame({ front, door, onstart: () => start(app, draft) }), termsDialog(lineup)];
}

/** @param {Home} app */
function read(app) {
  const options = optionsOf(app, GAME, USUAL);
  const { mode, target } = options;
  const [fewest, most] = app.games[GAME].listing.players;
  const room = { fewest, most, bots: app.state.host.simulated && mode === "hands" };
  const players = mode === "referee" ? [] : seated(app, room);
  const onPhones =
    options.with_phones ?? (app.state.start_list.with_phones || players.some(({ name }) => phoneOf(app, name)));
  /** @type {Holding} */
  const holding = mode === "referee" ? mode : mode !== "hands" ? "real" : onPhones ? "phones" : "screen";
  return { options, room, holding, lineup: { app, players, target, dealt: mode === "hands" } };
}

/** @param {Home} app @param {Draft} draft */
async function start(app, { options: { mode, target, easy, open_hands, rest_buttons, first_row }, holding, lineup }) {
  const { players } = lineup;
  const first = players.findIndex(({ id }) => id === first_row);
  const keys = players.map((player) => ({ name: player.shown, button: keyOf(player) }));
  const started = await app.start(
    {
      ...{ mode, target, easy, open_hands, rest_buttons },
      players: players.map(({ shown }) => shown),
      fairness: fairness(lineup),
      first: first < 0 ? null : first,
    },
    {
      bots: players.flatMap(({ bot }, seat) => (bot ? [seat] : [])),
      with_phones: mode === "hands" ? holding === "phones" : null,
      clear_table: true,
    },
  );
  if (started && players.length > 0) handOutButtons(keys);
}

/** @param {Draft} draft */
function summary({ options: { mode, target, easy, open_hands }, holding }) {
  return [
    t(holding === "real" ? `start.real_${mode}` : `start.${holding}`),
    holding !== "referee" && t("start.to_win", { count: target }),
    easy && mode !== "trust" && t("start.easy"),
    open_hands && mode === "hands" && t("start.open"),
  ];
}

/** @param {Home} app */
function invite(app) {
  const { phones } = app.state;
  const open = () => app.host("phones", { open: true });
  return phones.open ? invitation(phones) : button(t("phones.open"), open, { icon: "phone", look: "gold start-invite" });
}

/** @param {Home} app @param {Draft} draft */
function behindTheDoor(app, draft) {
  const { mode, target, easy, open_hands, rest_buttons } = draft.options;
  const { players } = draft.lineup;
  return [
    holdingChoice(app, draft),
    mode !== "referee" &&
      stepper(t("start.target"), target, { min: 1, max: 20 }, (/** @type {number} */ to) => change({ target: to })),
    mode !== "trust" && toggle(t("start.easy"), easy, () => change({ easy: !easy }), t("start.easy_hint")),
    mode === "hands" &&
      toggle(t("start.open"), open_hands, () => change({ open_hands: !open_hands }), t("start.open_hint")),
    players.length > 0 && eachPlayer(draft),
    mode === "hands" &&
      players.some(keyOf) &&
      toggle(t("start.rest"), rest_buttons, () => change({ rest_buttons: !rest_buttons }), t("start.rest_hint")),
    players.length > 1 && firstPlayer(draft),
  ];
}

/** @param {Home} app @param {Draft} draft */
function holdingChoice(app, { options: { mode, open_hands }, holding }) {
  const ownDeck = app.state.settings.decks[GAME];
  /** @param {Holding} to */
  const hold = (to) => {
    if (to === "phones" && !app.state.phones.open) app.host("phones", { open: true });
    if (to === "screen" || to === "phones") change({ mode: "hands", with_phones: to === "phones" });
    else if (to !== holding) change({ mode: to === "referee" ? to : ownDeck ? "printed" : "trust" });
  };
  const tiles = Object.entries(HOLDINGS).map(([value, icon]) => ({ value, icon, label: t(`start.${value}`) }));
  const checked = mode === "printed";
  const against = ownDeck ? t("start.check_own", { file: ownDeck }) : t("start.check_ours");
  return [
    choice(t("start.holding"), tiles, holding, hold, { look: "tiles" }),
    !(open_hands && holding === "screen") && h("p.hint", t(`start.${holding}_hint`)),
    holding === "real" &&
      toggle(t("start.check"), checked, () => change({ mode: checked ? "trust" : "printed" }), against),
    (checked || mode === "referee") && [h(".row", printLink(GAME)), printWarning(app, GAME)],
  ];
}

/** @param {Draft} draft */
function eachPlayer({ lineup }) {
  const lines = lineup.players.map(({ id, shown }, seat) =>
    h("li", { key: id }, h("strong", shown), termsButton(lineup, seat), claimButton(lineup, seat)),
  );
  return [h("h3", t("start.each")), h("ol.plain.start-each", lines), claimPrompt()];
}

/** @param {Draft} draft */
function firstPlayer({ options, lineup: { players } }) {
  const seat = players.findIndex(({ id }) => id === options.first_row);
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => change({ first_row: players[Number(target.value)]?.id ?? null });
  return h(
    "label.start-first",
    t("start.first"),
    h(
      "select",
      { value: seat < 0 ? BY_LOT : String(seat), onchange },
      h("option", { value: BY_LOT }, t("start.by_lot")),
      players.map(({ shown }, at) => h("option", { value: String(at) }, shown)),
    ),
  );
}
