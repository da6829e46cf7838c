// The game's keys and parameters, put into sentences.

import { characterName, podiumName } from "../lib/cast.js";
import { t } from "../lib/i18n.js";

export function cardText({ kind, characters, podium, floor }) {
  const names = characters.map(characterName);
  const [first, second, third] = names;
  return t(`card.${kind}`, { names, first, second, third, floor, podium: podium && podiumName(podium) });
}

export function verdictText({ key, params }) {
  const { character, other, podium } = params;
  return t(`verdict.${key}`, {
    ...params,
    character: character && characterName(character),
    other: other && characterName(other),
    podium: podium && podiumName(podium),
  });
}

export function nameOf(view, seat) {
  return view.players[seat]?.name;
}

/** A line of the catalogue that names characters and podiums by their ids. */
export function lineText({ key, params }) {
  const { character, characters, podium } = params;
  return t(key, {
    ...params,
    character: character && characterName(character),
    characters: characters?.map(characterName),
    podium: podium && podiumName(podium),
  });
}
