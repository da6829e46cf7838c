// Hands on the shared screen. The host sends one only while its owner peeks, or when all are played open.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, panel } from "../lib/widgets.js";
import { call, claim, freeze } from "./calls/send.js";
import { card, cardBack } from "./cards.js";
import { medal } from "./emblems.js";
import { hasKeys } from "./one-press.js";
import { noHandsText, playerName, sharedSeats, ticket } from "./players.js";

/** @import { App } from "./types.js" */

/** The prompter's corner when all is well. @param {App} app */
export function handsCorner(app) {
  const { view } = app;
  if (view.open_hands) return null;
  /** @type {number[]} */
  const seats = sharedSeats(view);
  if (seats.length === 0) return reminder(noHandsText(app));
  // A hand that was asked for in the Photo! dialog shows there alone. A pause stops the clock that would close it.
  const open = view.frozen || app.state.game.paused ? undefined : seats.find((seat) => view.players[seat].hand);
  if (open !== undefined) return peekedHand(app, open);
  return panel(
    t("hand.see"),
    seats.length < 4 && fan(),
    h("p.hint", t("hand.look_away")),
    h(
      ".peeks",
      { class: { many: seats.length > 3 } },
      seats.map((seat) => peekButton(app, seat)),
    ),
  );
}

/** @param {App} app @param {number} seat */
function peekButton(app, seat) {
  const { name, emblem, lit_slots } = app.view.players[seat];
  const looks = { gold: seat === app.view.turn, lit: lit_slots.length > 0 };
  const onclick = () => app.act({ do: "peek", seat });
  return h("button.button", { type: "button", class: looks, "data-place": `peek ${seat}`, onclick }, [
    medal(emblem),
    playerName(name),
  ]);
}

/** @param {App} app @param {number} seat */
function peekedHand(app, seat) {
  const { view } = app;
  const { name, hand } = view.players[seat];
  /** @param {string} id */
  const show = async (id) => (await freeze(app, hasKeys(view))) && claim(app, seat, id);
  const hide = () => app.act({ do: "peek", seat: null });
  return h(
    "section.panel.open-hand",
    { key: seat },
    h(
      ".row",
      h("h2.grow", name),
      app.view.peek === seat &&
        button(t("hand.hide"), hide, { icon: "close", look: "small", "data-place": `peek ${seat}` }),
    ),
    h(
      ".hand.numbered",
      hand?.map((face) => card(face, { onclick: () => show(face.id) })),
    ),
  );
}

/**
 * In the Photo! dialog, which everybody is watching: the caller's cards lie face down, and only the one that is
 * tapped turns over.
 * @param {App} app
 * @param {number} seat
 */
export function callersHand(app, seat) {
  const { hand, cards, lit_slots, rests } = app.view.players[seat];
  if (hand) {
    const faces = hand.map((face) => card(face, { captioned: true, onclick: () => claim(app, seat, face.id) }));
    const hide = () => app.act({ do: "peek", seat: null });
    return [
      h("h3", t("photo.which")),
      h(".hand.wide-hand", { key: `faces ${seat}` }, faces),
      app.view.peek === seat && h(".row", button(t("hand.hide"), hide, { icon: "close", "data-place": "look" })),
    ];
  }
  /** @param {number} slot */
  const back = (slot) => {
    const lit = lit_slots.includes(slot);
    const label = [t("hand.slot", { number: slot + 1 }), lit && t("card.lit")].filter(Boolean).join(". ");
    const onclick = () => app.act({ do: "claim", seat, slots: [slot] });
    return h("button.card-back", { type: "button", class: { lit }, "aria-label": label, onclick }, slot + 1);
  };
  return [
    h("h3", t("photo.turn_over")),
    h(".hand.backs", { key: `backs ${seat}` }, [...Array(cards ?? 0).keys()].map(back)),
    h(
      ".row",
      button(t("photo.look"), () => app.act({ do: "peek", seat }), { icon: "eye", "data-place": "look" }),
      button(t("photo.find"), () => call(app, seat), { icon: "camera", disabled: rests > 0 }),
    ),
    h("p.hint", t("photo.look_hint"), " ", app.view.rest_buttons && t("photo.find_hint")),
  ];
}

/** Every hand face up, beside its player's ticket. A tap on a card calls it. @param {App} app */
export function openHands(app) {
  const { players } = app.view;
  const bots = app.state.game.bots;
  /** @param {number} seat */
  const row = (seat) =>
    h(
      "li.open-seat",
      ticket(app.view, seat, bots),
      h(
        ".hand",
        players[seat].hand?.map((face) =>
          card(face, { onclick: bots.includes(seat) ? undefined : () => claim(app, seat, face.id) }),
        ),
      ),
    );
  return h(
    "ol.plain.open-hands",
    { "aria-label": t("start.players"), class: { crowded: players.length > 4, four: players.length === 4 } },
    [...players.keys()].map(row),
  );
}

/** @param {string} text */
function reminder(text) {
  return panel(t("hand.spot"), fan(), h("p", text));
}

function fan() {
  return h(".fan", [0, 1, 2, 3].map(cardBack));
}
