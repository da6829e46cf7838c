// The start list, which the host owns, as boxes to type in. Every game's form shows the same one.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { sameName } from "../lib/names.js";
import { button, panel } from "../lib/widgets.js";

/** @import { App } from "../lib/page.js" */
/** @import { StartRow } from "../lib/protocol.js" */
/** @typedef {StartRow & {shown: string}} Row `shown` is the name that it would play under. */
/** @typedef {{fewest: number, most: number, bots?: boolean}} Room */

/** @type {Map<number, string>} By row: what has been typed, until the host has it too. */
const typing = new Map();

/** With empty boxes added, where the list is too short for this game. @param {App} app @param {Room} room */
function allRows({ state }, { fewest, bots }) {
  const { players, next_id } = state.start_list;
  const listed = players.filter(({ bot }) => bots || !bot);
  const blanks = Array.from({ length: fewest - listed.length }, (_, at) => ({ id: next_id + at, name: "", bot: false }));
  const rows = [...listed, ...blanks].map((row) => ({ ...row, name: typing.get(row.id) ?? row.name }));
  let number = 0;
  /** @param {StartRow} row @param {number} seat @returns {string} */
  const standIn = (row, seat) => {
    number = Math.max(number, seat) + 1;
    const name = t(row.bot ? "start.bot_name" : "start.player_name", { number });
    return rows.some((other) => sameName(other.name, name)) ? standIn(row, seat) : name;
  };
  return rows.map((row, seat) => ({ ...row, shown: row.name.trim() || standIn(row, seat) }));
}

/** Those who would play. @param {App} app @param {Room} room @returns {Row[]} */
export function seated(app, room) {
  return allRows(app, room).slice(0, room.most);
}

/** The phone that has been let in under that name, if any. @param {App} app @param {string} name */
export function phoneOf(app, name) {
  return app.state.phones.players.find((phone) => !phone.waiting && sameName(phone.name, name));
}

/** @param {App} app @param {Room} room @param {(seat: number) => unknown} [badge] What stands before a name. */
export function namesPanel(app, room, badge) {
  const rows = allRows(app, room);
  /** @param {string} label @param {string} picture @param {boolean} bot */
  const adder = (label, picture, bot) => {
    const add = async () => {
      const blanks = rows.filter(({ id }) => id >= app.state.start_list.next_id).length;
      if ((await app.host("add_player", { blanks, bot })) && !bot) boxes().at(-1)?.focus();
    };
    return button(label, add, { icon: picture, look: "small", disabled: rows.length >= room.most, "data-repeats": true });
  };
  /** @param {Row} row @param {number} seat */
  const line = (row, seat) =>
    h(
      "li",
      { key: row.id, class: { "no-room": seat >= room.most } },
      seat < room.most && badge?.(seat),
      nameBox(app, row, seat),
      holder(app, row),
      button(t("start.remove", { name: row.shown }), () => app.host("remove_player", { player: row.id }), {
        icon: "close",
        bare: true,
        look: "small",
        disabled: rows.length <= room.fewest,
      }),
    );
  const beyond = rows.slice(room.most).map(({ shown }) => shown);
  return panel(
    t("start.players"),
    h("ol.plain.start-players", rows.map(line)),
    beyond.length > 0 && h("p.hint", t("start.no_room", { most: room.most, names: beyond })),
    h(
      ".row",
      adder(t("start.add_player"), "plus", false),
      room.bots && adder(t("start.add_bot"), "bot", true),
      leftOut(app),
    ),
  );
}

/** @param {App} app @param {Row} row */
function holder(app, row) {
  const phone = phoneOf(app, row.name);
  if (!phone) return row.bot && icon("bot");
  const label = t(phone.online ? "start.on_phone" : "start.phone_asleep");
  const attributes = { role: "img", "aria-label": label, title: label, class: { asleep: !phone.online } };
  return h("span.start-phone", attributes, icon("phone"));
}

/** A phone whose name is off the list is one tap from being on it again. @param {App} app */
function leftOut(app) {
  return app.state.phones.players
    .filter(({ listed, waiting }) => !listed && !waiting)
    .map(({ name }) =>
      button(t("start.add_phone", { name }), () => app.host("admit", { name }), {
        icon: "phone",
        look: "small gold",
        key: name,
      }),
    );
}

/** @param {App} app @param {Row} row @param {number} seat */
function nameBox(app, { id, name, shown }, seat) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = async ({ target: { value } }) => {
    typing.set(id, value);
    await app.host("name_player", { player: id, name: value });
    if (typing.get(id) === value) typing.delete(id);
  };
  /** "Player 2" is there to be typed over. @param {{target: HTMLInputElement}} event */
  const onfocus = ({ target }) => name === t("start.player_name", { number: seat + 1 }) && target.select();
  return h("input", {
    type: "text",
    maxlength: 24,
    autocomplete: "off",
    autocapitalize: "words",
    value: name,
    placeholder: shown,
    "aria-label": t("start.name_of", { number: seat + 1 }),
    oninput,
    onfocus,
    onkeydown: onToTheNextName,
  });
}

/** @returns {HTMLElement[]} */
function boxes() {
  return [...document.querySelectorAll(".start-players input")].filter((box) => box instanceof HTMLElement);
}

/** Enter goes to the next name, and after the last to Start. @param {KeyboardEvent & {target: HTMLElement}} event */
function onToTheNextName(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const next = boxes()[boxes().indexOf(event.target) + 1] ?? document.querySelector(".start-go");
  next?.focus();
}
