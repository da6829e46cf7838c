// Written by `python -m podium.web.declarations` from the host's models. Do not edit.

export type View = ChapitoView;

export type Form = StartForm;

export type Action = CallPhoto | Claim | Press | Done | Peek | Reply | Decide | BeginCheck | CheckCard | EndCheck | Accept | Foul | SetTurn | CancelPenalty | ReassignPenalty | ReturnCard;

export type Offer = StartOffer;

export interface Accept {
  do: "accept";
}

export interface BeginCheck {
  do: "begin_check";
  of_last_call?: boolean;
}

export interface CallPhoto {
  do: "photo";
  unattended?: boolean;
}

export interface CancelPenalty {
  fall?: number | null;
  do: "cancel_penalty";
}

export interface Card {
  id: string;
  kind: "trio" | "order" | "pair" | "floor";
  characters: string[];
  podium: string | null;
  floor: number | null;
}

export interface ChapitoView {
  game: "chapito";
  mode: "hands" | "printed" | "trust" | "referee";
  target: number;
  easy: boolean;
  open_hands: boolean;
  rest_buttons: boolean;
  seat: number | null;
  phase: "playing" | "halted" | "finishing" | "over";
  turn: number | null;
  moves: number;
  pile: number | null;
  table: Table | null;
  sure: boolean;
  players: PlayerView[];
  peek: number | null;
  deck: DeckCard[] | null;
  halt: Halt | null;
  frozen: FrozenView | null;
  calling: (number | null)[];
  waiting: WaitingCall[];
  doubt: DoubtView | null;
  last_call: VerdictView | null;
  check: CheckView | null;
  asking: YesOrNoView | null;
  verdicts: VerdictView[];
  penalty: PenaltyView | null;
  reprieved: number | null;
  can_foul: boolean;
  album: PhotoView[];
  winners: number[];
}

export interface CheckCard {
  do: "check";
  kind?: "trio" | "order" | "pair" | "floor" | null;
  characters?: string[];
  podium?: string | null;
  floor?: number | null;
}

export interface CheckView {
  snapshot: Snapshot | null;
  call: VerdictView | null;
  card: Card | null;
  key: string | null;
  params: Record<string, string | number>;
  can_award: boolean;
}

export interface Claim {
  do: "claim";
  seat?: number | null;
  cards?: string[];
  slots?: number[];
}

export interface Decide {
  do: "decide";
  podium?: string | null;
  floor?: number | null;
  block?: string | null;
}

export interface DeckCard {
  id: string;
  kind: "trio" | "order" | "pair" | "floor";
  characters: string[];
  podium: string | null;
  floor: number | null;
  lit: boolean;
  scored: boolean;
}

export interface Done {
  do: "done";
  seat?: number | null;
}

export interface DoubtView {
  snapshot: Snapshot;
  podium: string;
  floor: number;
  blocks: string[];
  or_nobody: boolean;
}

export interface EndCheck {
  do: "end_check";
  award?: boolean;
}

export interface Fairness {
  preset?: "little" | "junior" | "full";
  target?: number | null;
  kinds?: ("trio" | "order" | "pair" | "floor")[] | null;
  hints?: boolean | null;
  falls_cost?: boolean | null;
  emblem?: "star" | "moon" | "heart" | "crown" | "balloon" | "flower" | null;
}

export interface Foul {
  do: "foul";
}

export interface FrozenView {
  snapshot: Snapshot | null;
  settling: boolean;
  card: Card | null;
  picks: PickView[];
}

export interface Halt {
  reason: "undo" | "two_new" | "removed" | "foul" | "moved" | "tidy" | "fell" | "back" | "clear" | "build";
  restore: Table;
  unsure: string[];
  steps: Instruction[];
  illegal: boolean;
  afresh: boolean;
  fall: number | null;
}

export interface HandCard {
  id: string;
  kind: "trio" | "order" | "pair" | "floor";
  characters: string[];
  podium: string | null;
  floor: number | null;
  lit: boolean;
}

export interface Instruction {
  key: string;
  params: Record<string, unknown>;
}

export interface Peek {
  do: "peek";
  seat?: number | null;
}

export interface PenaltyView {
  fall: number;
  n: number;
  seat: number;
  fresh: boolean;
  cost: "card" | "nothing" | "spared";
  card: Card | null;
  choices: Card[];
}

export interface PhotoView {
  n: number;
  seat: number;
  card: Card | null;
  table: Table;
  unsure: string[];
  podium: string | null;
  t_ms: number;
}

export interface PickView {
  seat: number | null;
  cards: Card[];
  contested: boolean;
}

export interface PlayerView {
  name: string;
  emblem: "star" | "moon" | "heart" | "crown" | "balloon" | "flower";
  secret: boolean;
  score: number;
  falls: number;
  target: number;
  kinds: ("trio" | "order" | "pair" | "floor")[];
  hints: boolean;
  falls_cost: boolean;
  rests: number;
  cards: number | null;
  hand: HandCard[] | null;
  lit_slots: number[];
}

export interface Preset {
  target: number;
  kinds: ("trio" | "order" | "pair" | "floor")[];
  hints: boolean;
  falls_cost: boolean;
}

export interface Press {
  do: "call";
  seat?: number | null;
}

export interface ReassignPenalty {
  fall?: number | null;
  do: "reassign_penalty";
  seat: number;
}

export interface Reply {
  do: "reply";
  yes: boolean;
  question?: number | null;
}

export interface ReturnCard {
  fall?: number | null;
  do: "return_card";
  card: string;
}

export interface SetTurn {
  do: "set_turn";
  seat: number;
}

export interface Snapshot {
  table: Table;
  unsure: string[];
}

export interface StartForm {
  mode?: "hands" | "printed" | "trust" | "referee";
  players?: string[];
  first?: number | null;
  target?: number;
  easy?: boolean;
  open_hands?: boolean;
  rest_buttons?: boolean;
  fairness?: (Fairness | null)[];
}

export interface StartOffer {
  presets: Record<string, Preset>;
  remembered: Record<string, Fairness>;
}

export interface Table {
  red: string[];
  yellow: string[];
  blue: string[];
}

export interface VerdictView {
  n: number;
  seat: number | null;
  good: boolean;
  card: Card | null;
  key: string;
  params: Record<string, string | number>;
}

export interface WaitingCall {
  seat: number | null;
  why: "doubt" | "settling";
}

export interface YesOrNoView {
  id: number;
  key: string;
  params: Record<string, unknown>;
}
