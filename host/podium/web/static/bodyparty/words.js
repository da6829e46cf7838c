// Turns the game's keys, seats and faces into the page's language.

import { capital, list, t } from "../lib/i18n.js";

export function faceName(face) {
  return t(`bp.face.${face}`);
}

export function cardName({ faces }) {
  return faces.length ? capital(faces.map(faceName).join(" · ")) : t("bp.a_card");
}

export function namesOf(view, seats) {
  return list(seats.map((seat) => view.players[seat].name));
}
