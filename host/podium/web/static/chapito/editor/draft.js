// A deck being tapped in: the cards so far, and the one that is open. Each change gives a new draft.

/** @typedef {"trio" | "order" | "pair" | "floor"} Kind */
/** @typedef {{ id: string, kind: Kind, characters: string[], podium: string | null, floor: number | null }} Card */
/** @typedef {{ version: 1, cards: Card[], open: Card }} Draft The open card may lack parts, or be one of `cards`. */

/** @type {Record<Kind, number>} */
export const CHARACTER_COUNT = { trio: 3, order: 3, pair: 2, floor: 1 };
export const KINDS = /** @type {Kind[]} */ (Object.keys(CHARACTER_COUNT));
export const FLOORS = [1, 2, 3, 4, 5, 6, 7, 8];

const HEADER = ["id", "kind", "first", "second", "third", "podium", "floor"];

/**
 * These cards, and a blank one under the first free number.
 * @param {Card[]} cards
 * @param {Kind} kind
 * @returns {Draft}
 */
export function draftOf(cards = [], kind = "trio") {
  const taken = new Set(cards.map((card) => card.id.replace(/^[#0]+/, "")));
  let number = 1;
  while (taken.has(String(number))) number += 1;
  return { version: 1, cards, open: { id: String(number), kind, characters: [], podium: null, floor: null } };
}

/**
 * What the browser kept, unless it is no draft.
 * @param {any} stored
 * @param {string[]} characters
 * @returns {Draft}
 */
export function recovered(stored, characters) {
  /** @param {any} card */
  const isCard = (card) =>
    typeof card?.id === "string" &&
    KINDS.includes(card.kind) &&
    Array.isArray(card.characters) &&
    card.characters.every((/** @type {string} */ character) => characters.includes(character));
  const isDraft = stored?.version === 1 && Array.isArray(stored.cards) && [...stored.cards, stored.open].every(isCard);
  return isDraft && stored.cards.every(isComplete) ? stored : draftOf();
}

/** @type {(draft: Draft, parts: Partial<Card>) => Draft} */
export const withParts = (draft, parts) => ({ ...draft, open: { ...draft.open, ...parts } });

/** @type {(draft: Draft, kind: Kind) => Draft} */
export function withKind(draft, kind) {
  if (kind === draft.open.kind) return draft;
  const characters = draft.open.characters.slice(0, CHARACTER_COUNT[kind]);
  return withParts(draft, { kind, characters, podium: null, floor: null });
}

/**
 * A second tap takes a character off. On a full card, a new one takes the last one's place.
 * @type {(draft: Draft, character: string) => Draft}
 */
export function withCharacter(draft, character) {
  const { characters, kind } = draft.open;
  return withParts(draft, {
    characters: characters.includes(character)
      ? characters.filter((each) => each !== character)
      : [...characters.slice(0, CHARACTER_COUNT[kind] - 1), character],
  });
}

/** @type {(card: Card) => "characters" | "podium" | "floor" | null} */
export function lacks({ kind, characters, podium, floor }) {
  if (characters.length < CHARACTER_COUNT[kind]) return "characters";
  if (kind === "trio" && !podium) return "podium";
  return kind === "floor" && !floor ? "floor" : null;
}

/** @param {Card} card */
export function isComplete(card) {
  return lacks(card) === null;
}

/**
 * Whether the open card holds taps that `cardsOf` would leave out.
 * @type {(draft: Draft) => boolean}
 */
export function isUnfinished({ cards, open }) {
  const isBegun = open.characters.length > 0 || open.podium !== null || open.floor !== null;
  return !isComplete(open) && (isBegun || cards.some((card) => card.id === open.id));
}

/**
 * The deck as it stands, with the open card if that is complete.
 * @type {(draft: Draft) => Card[]}
 */
export function cardsOf({ cards, open }) {
  if (!isComplete(open)) return cards;
  if (cards.some((card) => card.id === open.id)) return cards.map((card) => (card.id === open.id ? open : card));
  const place = Number(open.id) - 1; // a removed card's number is used again
  return [...cards.slice(0, place), open, ...cards.slice(place)];
}

/** @type {(draft: Draft) => Draft} */
export const withNextCard = (draft) => draftOf(cardsOf(draft), draft.open.kind);

/** @type {(draft: Draft, card: Card) => Draft} */
export const opening = (draft, card) => ({ ...draft, cards: cardsOf(draft), open: card });

/** @type {(draft: Draft) => Draft} */
export function withoutOpenCard({ cards, open }) {
  return draftOf(
    cards.filter((card) => card.id !== open.id),
    open.kind,
  );
}

/**
 * For each card that asks the same as another, that other's id. A trio is the same in any order.
 * @param {Card[]} cards
 */
export function repeats(cards) {
  /** @type {Map<string, string>} */
  const firstIds = new Map();
  /** @type {Map<string, string>} */
  const twins = new Map();
  for (const { id, kind, characters, podium, floor } of cards) {
    const asked = [kind, kind === "trio" ? [...characters].sort() : characters, podium, floor].join();
    const first = firstIds.get(asked);
    if (first === undefined) firstIds.set(asked, id);
    else twins.set(id, first).set(first, id);
  }
  return twins;
}

/**
 * The file that docs/cards.md describes. `="007"` is how a spreadsheet keeps an id as text.
 * @param {Card[]} cards
 */
export function asCsv(cards) {
  /** @param {string} text */
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = cards.map(({ id, kind, characters: [first, second, third], podium, floor }) => {
    const idCell = /^[1-9]\d{0,8}$/.test(id) ? id : quoted(`=${quoted(id)}`);
    return [idCell, kind, first, second, third, podium, floor];
  });
  return `\ufeff${[HEADER, ...rows].map((row) => `${row.join()}\r\n`).join("")}`;
}
