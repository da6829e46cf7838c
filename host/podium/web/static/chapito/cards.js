// Cards as pictures that need no reading, in the same signs as the printed ones: a dashed block is "anyone",
// and a grey podium that bears all three emblems is "any podium".

import { EMBLEMS, PODIUMS, pictureOf } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { cardText } from "./words.js";

// The picture is 100 by 116.
const MIDDLE = 50;
const STAGE_Y = 100;
const TALL = 100 / 120;
const SCENES = { trio, order, pair, floor };

/** With `onclick` the card is a button; `captioned` adds its words. Boxed cards have no number, so only the editor shows it. */
export function card(face, { onclick, captioned, numbered } = {}) {
  const label = [numbered && t("card.number", face), cardText(face), face.lit && t("card.lit")].filter(Boolean).join(". ");
  const role = onclick ? { type: "button", onclick, disabled: face.scored } : { role: "img" };
  const looks = { [face.podium ? `is-${face.podium}` : `kind-${face.kind}`]: true, lit: face.lit };
  return h(
    onclick ? "button.card" : "span.card",
    { key: face.id, class: looks, "data-card": face.id, "aria-label": label, ...role },
    h("span.card-head", numbered && h("span.card-number", face.id), t(`card.${face.kind}_title`, face)),
    cardPicture(face),
    captioned && h("span.card-words", cardText(face)),
    face.lit && h("span.card-lit", icon("camera")),
  );
}

export function cardPicture(face) {
  return h("svg", { viewBox: "0 0 100 116", "aria-hidden": true }, SCENES[face.kind](face), podium(face.podium));
}

export function cardBack() {
  return h("span.card-back", icon("home"));
}

function figure(character, x, footY, width) {
  const height = width * TALL;
  const box = { x: x - width / 2, y: footY - height, width, height };
  return character ? h("image", { href: pictureOf(character), ...box }) : h("rect.card-slot", { ...box, rx: 8 });
}

function podium(name) {
  const mark = (each, index) =>
    h("path.card-emblem", {
      class: name ? "on-colour" : `is-${each}`,
      d: EMBLEMS[name ?? each],
      transform: `translate(${29 + 16 * index} 102.5) scale(0.42)`,
    });
  return [
    h("rect.card-podium", { class: { any: !name }, x: 18, y: STAGE_Y, width: 64, height: 15, rx: 2 }),
    PODIUMS.map(mark),
  ];
}

function arrow(x, y, degrees, length) {
  return h("path.card-arrow", {
    d: `M0 0l7 9h-4.5v${length}h-5v${-length}h-4.5z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}

/** The three share a ring that rests on their podium. */
function trio({ characters }) {
  const places = [
    [29, 80],
    [71, 80],
    [MIDDLE, 44],
  ];
  return [
    h("circle.card-ring", { cx: MIDDLE, cy: 52, r: 47 }),
    characters.map((character, index) => figure(character, ...places[index], 42)),
  ];
}

/** Bottom to top beside a rising arrow, with room for others between them. */
function order({ characters }) {
  const rise = 34.5;
  return [
    arrow(16, 10, 0, 76),
    characters.map((character, index) => figure(character, 54, STAGE_Y - index * rise, 36)),
    [1, 2].map((index) => h("path.card-gap", { d: `M46 ${STAGE_Y - index * rise + 2.3}h17` })),
  ];
}

/** Two that touch, with arrows that press them together. */
function pair({ characters }) {
  const width = 58;
  const jointY = STAGE_Y - width * TALL;
  return [
    figure(characters[0], MIDDLE, STAGE_Y, width),
    figure(characters[1], MIDDLE, jointY + 1, width),
    [10, 90].map((x) => [arrow(x, jointY + 1, 0, 8), arrow(x, jointY - 1, 180, 8)]),
  ];
}

/** A numbered tower, with one more block on the character's head. */
function floor({ characters, floor: level }) {
  const width = level < 5 ? 50 : 40;
  const height = Math.min(19, (STAGE_Y - 2 - width * TALL) / level);
  const footY = STAGE_Y - (level - 1) * height;
  const middleY = footY - (width * TALL) / 2;
  const below = Array.from({ length: level - 1 }, (_, index) => STAGE_Y - (index + 1) * height);
  return [
    below.map((y, index) => [anyone(y, height), text(15, y + height / 2, index + 1, Math.min(10, height))]),
    figure(characters[0], 55, footY, width),
    anyone(footY - width * TALL - height, height),
    h("circle.card-arrow", { cx: 15, cy: middleY, r: 12 }),
    text(15, middleY, level, 18, "on-colour"),
  ];
}

function anyone(y, height) {
  return [
    h("rect.card-anyone", { x: 39, y: y + 1, width: 32, height: height - 2, rx: 2 }),
    text(55, y + height / 2, "?", height * 0.65),
  ];
}

function text(x, y, words, size, look) {
  return h("text", { x, y, "font-size": size, class: look }, words);
}
