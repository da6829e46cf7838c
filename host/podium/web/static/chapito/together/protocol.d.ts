// Written by `python -m podium.web.declarations` from the host's models. Do not edit.

export type View = TogetherView;

export type Form = TogetherForm;

export type Action = AcceptStacks | ForgiveFall;

export type Offer = TogetherOffer;

export interface AcceptStacks {
  do: "accept";
}

export interface Card {
  id: string;
  kind: "trio" | "order" | "pair" | "floor";
  characters: string[];
  podium: string | null;
  floor: number | null;
}

export interface ForgiveFall {
  do: "cancel_penalty";
  fall?: number | null;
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

export interface Instruction {
  key: string;
  params: Record<string, unknown>;
}

export interface Member {
  name: string;
  emblem: "star" | "moon" | "heart" | "crown" | "balloon" | "flower";
}

export interface SharedPhoto {
  seat: number;
  card: Card;
  table: Table;
  podium: string;
}

export interface Table {
  red: string[];
  yellow: string[];
  blue: string[];
}

export interface TogetherForm {
  players: string[];
  emblems?: ("star" | "moon" | "heart" | "crown" | "balloon" | "flower")[];
  level?: "gentle" | "normal" | "daring";
}

export interface TogetherOffer {
  budgets: Record<string, number>;
}

export interface TogetherView {
  game: "together";
  seat: number | null;
  players: Member[];
  level: "gentle" | "normal" | "daring";
  turn: number;
  cards: Card[];
  goal: number;
  album: SharedPhoto[];
  budget: number;
  moves: number;
  moves_left: number;
  fall_cost: number;
  can_forgive: boolean;
  fall: number | null;
  accepting_costs: boolean;
  table: Table | null;
  halt: Halt | null;
  asking: YesOrNoView | null;
  outcome: "won" | "lost" | null;
}

export interface YesOrNoView {
  id: number;
  key: string;
  params: Record<string, unknown>;
}
