// The characters and the podiums, with the names, pictures and colours that this family gave them.

import { h } from "./dom.js";
import { list, t } from "./i18n.js";

export const PODIUMS = ["red", "yellow", "blue"];
export const CHARACTERS = ["elephant", "lion", "bear", "seal", "monkey", "clown", "acrobat", "magician", "strongman"];

/** On a 24 by 24 grid. They tell the podiums apart without colour. */
export const EMBLEMS = {
  red: "M12 1l3.2 7.3 7.8.8-5.9 5.3 1.7 7.8L12 18.2l-6.8 4 1.7-7.8L1 9.1l7.8-.8z",
  yellow: "M2.5 12a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0",
  blue: "M12 1l10 11-10 11L2 12z",
};

let own = { names: {}, colours: {}, pictures: {} };

export function dressCast(settings) {
  own = settings;
  const { style } = document.documentElement;
  for (const podium of PODIUMS) {
    const colour = own.colours[podium];
    style.setProperty(`--own-${podium}`, colour ?? "");
    style.setProperty(`--on-own-${podium}`, colour ? inkOn(colour) : "");
  }
}

function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

export function characterName(character) {
  return own.names[character] || t(`character.${character}`);
}

/** As it reads inside a sentence: "red". */
export function podiumName(podium) {
  return own.names[podium] || t(`podium.${podium}`);
}

export function pictureOf(character) {
  return own.pictures[character] ?? `/art/characters/${character}.svg`;
}

export function block(character, attributes) {
  const picture = { src: pictureOf(character), alt: characterName(character), draggable: "false" };
  return h("img.block", { key: character, class: { own: character in own.pictures }, ...picture, ...attributes });
}

/** As the podiums know it: pale and with a question mark if it is among the `unsure`. */
export function sensedBlock(character, unsure = [], attributes = {}) {
  if (!unsure.includes(character)) return block(character, attributes);
  const alt = t("stack.unsure", { name: characterName(character) });
  return h("span.block.unsure", { key: character, ...attributes }, block(character, { alt }));
}

export function emblem(podium) {
  const frame = { class: `is-${podium}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.emblem", frame, h("path", { d: EMBLEMS[podium] }));
}

export function drum(podium) {
  return h("span.drum", { class: `is-${podium}` }, emblem(podium));
}

export function describeStack(podium, characters, unsure = []) {
  const named = (each) => (unsure.includes(each) ? t("stack.unsure", { name: characterName(each) }) : characterName(each));
  const params = { podium: podiumName(podium), blocks: list(characters.map(named)) };
  return t(characters.length ? "stack.holds" : "stack.empty", params);
}

/** One podium and what stands on it. Its size is the CSS variable --block; `marked` characters are ringed. */
export function stack(podium, characters, marked = [], unsure = []) {
  return h(
    "span.stack",
    { role: "img", "aria-label": describeStack(podium, characters, unsure) },
    drum(podium),
    characters.map((character) => sensedBlock(character, unsure, { "data-marked": marked.includes(character) })),
  );
}

/** All three podiums. --floors lets the style sheet fit the tallest stack. */
export function tablePicture(table, marked, unsure) {
  return h(
    "span.table-picture",
    { style: { "--floors": tallest(table) } },
    PODIUMS.map((podium) => stack(podium, table[podium], marked, unsure)),
  );
}

export function tallest(table) {
  return Math.max(...PODIUMS.map((podium) => table[podium].length));
}
