// Written by `python -m podium.web.declarations` from the host's models. Do not edit.

export type View = PartyView;

export type Form = StartForm;

export type Action = Press | Choose | Dropped | LayCard | TellFace | Swap | Shuffle | ChooseFirst | Repeat;

export type Offer = PartyOffer;

export interface CardView {
  id: string | null;
  faces: string[];
  printed: boolean;
}

export interface Choose {
  question?: number | null;
  do: "answer";
  choice: number;
}

export interface ChooseFirst {
  do: "first";
  team: number;
}

export interface DropView {
  team: number | null;
  card: CardView | null;
  new: boolean;
  number: number;
}

export interface Dropped {
  do: "dropped";
  team: number;
  held: number;
}

export interface Entrant {
  name: string;
  height_cm?: number | null;
}

export interface LayCard {
  do: "card";
  card: string;
}

export interface LineView {
  key: string;
  params: Record<string, unknown>;
  texts: Record<string, string>;
}

export interface Options {
  source: "host" | "tagged" | "entered" | "count";
  specials: boolean;
  trios: boolean;
  easy: boolean;
  referee: boolean;
  left_out: string[];
}

export interface PartyOffer {
  heights_cm: Record<string, number>;
}

export interface PartyView {
  game: "body-party";
  seat: number | null;
  may_referee: boolean;
  phase: "lineup" | "draw" | "offer" | "turn_over" | "place" | "closing" | "over";
  players: Player[];
  options: Options;
  target: number;
  teams: TeamView[];
  referees: number[];
  first: number;
  turn: number;
  round: number;
  tie_break: boolean;
  pile: number;
  card: CardView | null;
  lines: LineView[];
  buttons: Record<string, string>;
  question: DropView[];
  question_id: number | null;
  winners: number[];
}

export interface Player {
  name: string;
  height_cm: number | null;
}

export interface Press {
  question?: number | null;
  do: "press";
  button: string;
}

export interface Repeat {
  do: "repeat";
}

export interface Shuffle {
  do: "shuffle";
}

export interface StartForm {
  players?: (Entrant | string)[];
  source?: "host" | "tagged" | "entered" | "count";
  specials?: boolean;
  trios?: boolean;
  easy?: boolean;
  referee?: boolean;
  left_out?: string[];
}

export interface Swap {
  do: "swap";
  one: number;
  other: number;
}

export interface TeamView {
  members: number[];
  gap_cm: number | null;
  held: CardView[];
  out: boolean;
}

export interface TellFace {
  do: "face";
  face: string;
}
