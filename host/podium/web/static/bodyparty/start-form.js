// Body Party's start form. Teams come on the next screen, where the host proposes them.

import { h } from "../lib/dom.js";
import { capital, t } from "../lib/i18n.js";
import { sameName } from "../lib/names.js";
import { choice, toggle } from "../lib/widgets.js";
import { changeOptions, optionsOf, startFrame } from "../start/form.js";
import { namesPanel, seated } from "../start/names.js";
import { OBJECTS, PARTS, closeUp } from "./figure.js";
import { faceName } from "./words.js";

/** @import { Dashboard } from "../lib/page.js" */
/** @import { Row } from "../start/names.js" */
/** @import { Form, Offer, View } from "./protocol.js" */
/** @typedef {Dashboard<Form>} Home */
/** @typedef {ReturnType<typeof read>} Draft */

const GAME = "body-party";
const SOURCES = { host: "laptop", tagged: "wifi", entered: "hand", count: "plus" };
/** @type {View["options"]} */
const USUAL = { source: "host", specials: false, trios: false, easy: false, referee: true, left_out: [] };

/** @type {Map<number, number | null>} By row: what has been typed here. The host remembers it from Start on. */
const heightsCm = new Map();

/** @param {Partial<typeof USUAL>} options */
const change = (options) => changeOptions(GAME, options);

/** @param {Home} app */
export function startForm(app) {
  const draft = read(app);
  const { options, players, room } = draft;
  const entrants = players.map((row) => ({ name: row.shown, height_cm: heightOf(app, row) }));
  const summary = [
    t(`bp.source.${options.source}`),
    t("start.to_win", { count: targetOf(options) }),
    options.specials && t("bp.specials"),
    options.trios && t("bp.trios"),
    options.left_out.length > 0 && comfortTitle(options),
  ];
  return startFrame({
    front: namesPanel(app, room),
    door: { summary, inside: () => behindTheDoor(app, draft) },
    go: t("bp.make_teams"),
    onstart: () => app.start({ ...options, players: entrants }),
  });
}

/** Of the game under way or, on the start form, of the one being set up. @param {Home} app */
export function rulesInSight(app) {
  const options = (app.page !== "home" && partyView(app)?.options) || read(app).options;
  return { trios: options.trios, target: targetOf(options) };
}

/** @param {Home} app */
function read(app) {
  const [fewest, most] = app.games[GAME].listing.players;
  const players = seated(app, { fewest, most });
  const sources = Object.entries(SOURCES).filter(([source]) => source !== "tagged" || app.state.host.reads_tags);
  const options = optionsOf(app, GAME, USUAL);
  if (!sources.some(([source]) => source === options.source)) options.source = USUAL.source;
  options.trios &&= players.length === most;
  return { options, players, sources, room: { fewest, most } };
}

/** @param {Home} app */
function partyView({ state: { game } }) {
  return game?.name === GAME ? /** @type {View} */ (game.view) : null;
}

/** @param {typeof USUAL} options */
function targetOf({ easy, trios }) {
  return easy ? 4 : trios ? 8 : 6;
}

/** @param {Home} app @param {Row} row */
function heightOf(app, { id, shown }) {
  if (heightsCm.has(id)) return heightsCm.get(id);
  const remembered = Object.entries(/** @type {Offer} */ (app.state.offers[GAME]).heights_cm);
  const lastPlayed = (partyView(app)?.players ?? []).find(({ name }) => sameName(name, shown));
  return remembered.find(([name]) => sameName(name, shown))?.[1] ?? lastPlayed?.height_cm ?? null;
}

/** @param {Home} app @param {Draft} draft */
function behindTheDoor(app, { options, players, sources, room }) {
  /** @param {"easy" | "specials" | "trios" | "referee"} name */
  const option = (name) =>
    toggle(t(`bp.${name}`), options[name], () => change({ [name]: !options[name] }), t(`bp.${name}_hint`));
  const tiles = sources.map(([value, icon]) => ({ value, icon, label: t(`bp.source.${value}`) }));
  /** @param {typeof USUAL.source} source */
  const pick = (source) => change({ source });
  const count = players.length;
  return [
    choice(t("bp.source"), tiles, options.source, pick, { look: "tiles" }),
    h("p.hint", t(`bp.source.${options.source}_hint`)),
    option("easy"),
    option("specials"),
    count === room.most && option("trios"),
    count > room.fewest && count % 2 === 0 && !options.trios && option("referee"),
    comfort(options),
    heights(app, players),
  ];
}

/** @param {typeof USUAL} options */
function comfortTitle({ left_out }) {
  return t("bp.comfort") + (left_out.length > 0 ? ` (${left_out.length})` : "");
}

/** @param {typeof USUAL} options */
function comfort(options) {
  const { left_out, specials } = options;
  /** @param {string} face */
  const tile = (face) => {
    const isOut = left_out.includes(face);
    const onclick = () => change({ left_out: isOut ? left_out.filter((other) => other !== face) : [...left_out, face] });
    const attributes = { type: "button", "aria-pressed": isOut, onclick };
    return h("button.option", attributes, closeUp(face), h("strong", capital(faceName(face))));
  };
  return h(
    "details.bp-comfort",
    { key: "comfort" },
    h("summary", comfortTitle(options)),
    h("p.hint", t("bp.comfort_hint")),
    h(".bp-faces", [...PARTS, ...(specials ? OBJECTS : [])].map(tile)),
  );
}

/** @param {Home} app @param {Row[]} players */
function heights(app, players) {
  /** @param {Row} row */
  const line = (row) => {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => heightsCm.set(row.id, target.value ? Number(target.value) : null);
    const box = { type: "number", min: 50, max: 250, placeholder: "cm", value: String(heightOf(app, row) ?? "") };
    const label = t("bp.height", { name: row.shown });
    return h("li", { key: row.id }, h("strong", row.shown), h("input", { ...box, "aria-label": label, onchange }));
  };
  return [h("p.hint", t("start.heights")), h("ol.plain.start-each", players.map(line))];
}
