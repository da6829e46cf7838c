// Written by `python -m podium.web.declarations` from the host's models. Do not edit.

export type View = PuzzlesView;

export type Form = PuzzlesForm;

export type Action = AskHint | ChoosePuzzle;

export type Offer = PuzzlesOffer;

export interface AskHint {
  do: "hint";
}

export interface BookEntry {
  id: string;
  grade: number;
  number: number;
  stars: number;
}

export interface Card {
  id: string;
  kind: "trio" | "order" | "pair" | "floor";
  characters: string[];
  podium: string | null;
  floor: number | null;
}

export interface ChoosePuzzle {
  do: "choose";
  puzzle?: string | null;
}

export interface Goal {
  card: Card;
  holds: boolean;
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

export interface HintView {
  blocks: string[];
  target: string | null;
}

export interface Instruction {
  key: string;
  params: Record<string, unknown>;
}

export interface PuzzlesForm {
  player: string;
  puzzle?: string | null;
}

export interface PuzzlesOffer {
  solvers: Solver[];
}

export interface PuzzlesView {
  game: "puzzles";
  seat: number | null;
  player: string;
  phase: "building" | "solving" | "solved";
  puzzle: BookEntry;
  goals: Goal[];
  moves: number;
  hints: number;
  hint: HintView | null;
  earned: number;
  table: Table | null;
  standing: Table;
  halt: Halt | null;
  asking: YesOrNoView | null;
  book: BookEntry[];
}

export interface Solver {
  name: string;
  solved: number;
  stars: number;
}

export interface Table {
  red: string[];
  yellow: string[];
  blue: string[];
}

export interface YesOrNoView {
  id: number;
  key: string;
  params: Record<string, unknown>;
}
