// The referee's screen, on the laptop and on a phone. All that is spoken stands in large type at the top.

import { PODIUMS, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { capital, language, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { hasNoVoice } from "../lib/ringmaster.js";
import { button, form, notice } from "../lib/widgets.js";
import { answer, bigButtons } from "./buttons.js";
import { faultLine } from "./faults.js";
import { OBJECTS, PARTS, cardSide, closeUp } from "./figure.js";
import { simulator } from "./simulator.js";
import { lineup, scoreboard } from "./teams.js";
import { cardName, faceName, namesOf } from "./words.js";

let typedNumber = "";
let aside = null; // why a card that was laid cannot be played: it is spoken, but is no part of the game

export function onEffect(message) {
  if (message.effect === "say") aside = message.key.startsWith("refused.") ? message : null;
}

export function screen(app) {
  const { view } = app;
  const laptop = view.seat === null;
  const over = view.phase === "over";
  return h(
    ".bp-screen",
    { "data-phase": view.phase },
    laptop && [silence(app), !over && silentPodiums(app), !over && faultLine(app.state.table)],
    !laptop && app.state.game.paused && notice("info", t("refused.paused")),
    view.phase === "lineup" ? welcome(app) : stage(app),
    view.phase === "lineup" ? lineup(app) : (facePicker(app) ?? scoreboard(app)),
    over ? laptop && nextGame(app) : view.may_referee && bigButtons(app),
    laptop && !over && app.state.sim && simulator(app),
  );
}

function silence(app) {
  const { voice } = app.state;
  const { muted, volume } = app.state.settings;
  const why = (hasNoVoice(voice) && "bp.no_voice") || ((muted || volume === 0 || voice.level === "off") && "bp.muted");
  return why && h("p.bp-silence", { key: "silence", role: "status" }, icon("mute"), " ", t(why));
}

/** With no podium at all the table is playing by keyboard, and needs no telling. */
function silentPodiums(app) {
  const silent = PODIUMS.filter((podium) => !app.state.podiums[podium].online);
  if (silent.length === 0 || silent.length === PODIUMS.length) return null;
  const text = t("bp.silent", { count: silent.length, podiums: silent.map(podiumName) });
  return h("p.bp-silence", { key: "silent", role: "status" }, icon("warning"), " ", text);
}

function welcome(app) {
  const { view } = app;
  const laptop = view.seat === null;
  const fewCards = view.pile < view.teams.length * view.target;
  return h(
    "section.bp-stage",
    h(
      ".bp-lines",
      h("p.bp-prompt", t("bp.lineup")),
      h("p", laptop && `${t("bp.swap_hint")} `, t("bp.in_play", { count: view.pile, target: view.target }), fewCards && ` ${t("bp.few_cards")}`),
      h("p.bp-news", t("bp.safety")),
    ),
    laptop && button(t("bp.shuffle"), () => app.act({ do: "shuffle" }), { icon: "cards" }),
  );
}

function stage(app) {
  const { view } = app;
  const lines = view.lines.map(({ texts }) => texts[language()]);
  return h(
    "section.bp-stage",
    { class: { asking: view.question.length } },
    stagePicture(view),
    h(
      ".bp-lines",
      h("div", { "aria-live": "polite" }, h("p.bp-news", lines.slice(0, -1).join(" ")), h("p.bp-prompt", lines.at(-1))),
      aside && notice("bad", t(aside.key, aside.params)),
      view.may_referee && (view.question.length ? answers(app) : numberBox(app)),
    ),
    tools(app),
  );
}

function stagePicture(view) {
  if (view.phase === "over") return h(".bp-symbol", icon("trophy"));
  if (view.question.length || view.phase === "closing") {
    const faces = view.question[0]?.card?.faces ?? [];
    return faces.length ? h(".bp-card", faces.map(cardSide)) : h(".bp-symbol", icon("fall"));
  }
  const faces = view.card?.faces ?? [];
  return faces.length ? h(".bp-card", cardSide(faces[0]), cardSide(faces[1])) : h(".bp-symbol", icon("cards"));
}

function answers(app) {
  const { view } = app;
  const label = ({ team, card, new: isNew }) => {
    if (team === null) return t("bp.together");
    if (!card) return namesOf(view, view.teams[team].members);
    if (isNew) return t("bp.new_card");
    return card.faces.length ? cardName(card) : t("bp.older_card");
  };
  const offer = (drop, choice) =>
    button([h("kbd", { "aria-hidden": true }, drop.number), " ", label(drop)], () => answer(app, choice), {
      look: choice ? "small" : "small gold",
    });
  return h(".row.bp-answers", { role: "group", "aria-label": t("bp.answers") }, view.question.map(offer));
}

/** For a tagged card that will not read. */
function numberBox(app) {
  if (app.view.phase !== "draw" || app.view.options.source !== "tagged") return null;
  const submit = async () => {
    if (await app.act({ do: "card", card: typedNumber })) typedNumber = "";
  };
  const oninput = ({ target }) => (typedNumber = target.value);
  const box = h("input", { type: "text", required: true, maxlength: 40, value: typedNumber, oninput });
  const send = button(t("bp.ok"), null, { type: "submit", look: "small" });
  return form(submit, h(".row.bp-number", h("label.row", t("bp.type_number"), box), send));
}

function tools(app) {
  const { view } = app;
  const tool = (key, name, onclick, disabled) => button(t(key), onclick, { icon: name, look: "small", disabled });
  const status = view.tie_break ? t("bp.tie_break") : t("bp.round", { number: view.round });
  return h(
    ".bp-tools",
    view.phase !== "over" && h("p.bp-status", status, " · ", t("bp.pile", { count: view.pile })),
    view.may_referee && tool("bp.repeat", "sound", () => app.act({ do: "repeat" })),
    view.seat === null && tool("bp.undo", "undo", () => app.undo(), !app.state.game.undo),
    view.seat === null && view.phase !== "over" && tool("bp.pause", "pause", () => app.host("pause")),
  );
}

/** With untagged cards, the referee points at what they see. */
function facePicker(app) {
  const { buttons, options, card, may_referee: mayReferee } = app.view;
  if (buttons.yes !== "skip" || !mayReferee) return null;
  const objects = options.specials && !OBJECTS.includes(card?.faces[0]) ? OBJECTS : [];
  const faces = [...PARTS, ...objects].filter((face) => !options.left_out.includes(face));
  const pick = (face) =>
    h("button.option", { type: "button", onclick: () => app.act({ do: "face", face }) }, closeUp(face), h("strong", capital(faceName(face))));
  return h(".bp-faces.bp-picker", { key: app.view.phase, role: "group", "aria-label": t("bp.pick_face") }, faces.map(pick));
}

function nextGame(app) {
  return h(
    ".row.centre.bp-next",
    { key: "next" },
    button([t("bp.next_game"), " ", h("kbd", { "aria-hidden": true }, "N")], () => app.playAgain(), { icon: "play", look: "big green" }),
    button(t("bp.change"), () => app.go("home"), { icon: "home" }),
  );
}
