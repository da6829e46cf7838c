// Written by `python -m podium.web.declarations` from the host's models. Do not edit.

export type Action = AnswerQuery | Calibrate | ForgetBlocks | ForgetCards | GiveColour | Identify | Insist | MatchScales | Open | SkipCard | StartOver | Tare | TareAll | TeachBlock | TeachCards;

export interface AnswerQuery {
  to: "setup";
  do: "answer";
  go_ahead: boolean;
}

export interface BallastView {
  block: string;
  like: string;
  add_g: number;
}

export interface BlocksPage {
  target: string | null;
  last: string | null;
  standing: string | null;
  occupied: string[];
  doubt: DoubtView | null;
  blocks: Record<string, TaughtBlock>;
  ballast: BallastView[];
  by_weight_alone: boolean;
}

export interface BoardsPage {
  boards: FoundBoard[];
}

export interface Calibrate {
  to: "setup";
  do: "calibrate";
  podium: "red" | "yellow" | "blue";
  grams: number;
}

export interface CalibrationPage {
  tared: string[];
  fresh: string[];
}

export interface CardsPage {
  target: WantedCard | null;
  last: string | null;
  doubt: DoubtView | null;
  taught: Record<string, string[]>;
}

export interface CrossCheckPage {
  block: string | null;
  taught_g: number | null;
  grams: Record<string, number>;
  stale: string[];
  verdict: "agree" | "differ" | "new_measure" | "far" | "matched" | null;
}

export interface DoubtView {
  kind: string;
  other: string | null;
  can_insist: boolean;
}

export interface FindingView {
  code: string;
  params: Record<string, string | number>;
  stops_play: boolean;
}

export interface FinishPage {
  podiums: PodiumFindings[];
  off_zero: Record<string, number>;
  sound: boolean;
}

export interface ForgetBlocks {
  to: "setup";
  do: "forget_blocks";
  then?: "boards" | "blocks";
}

export interface ForgetCards {
  to: "setup";
  do: "forget_cards";
  game: string;
}

export interface FoundBoard {
  id: string;
  colour: string;
  link: string;
  online: boolean;
  pressed: boolean;
  findings: FindingView[];
}

export interface GiveColour {
  to: "setup";
  do: "colour";
  board: string;
  colour: "red" | "yellow" | "blue";
}

export interface Identify {
  to: "setup";
  do: "identify";
  board: string;
}

export interface Insist {
  to: "setup";
  do: "insist";
}

export interface MatchScales {
  to: "setup";
  do: "match";
}

export interface Open {
  to: "setup";
  do: "open";
  step: string;
}

export interface PodiumFindings {
  podium: string;
  findings: FindingView[];
}

export interface Progress {
  boards: boolean;
  scales: boolean;
  blocks: boolean;
}

export interface Query {
  kind: "loaded" | "other_weight";
  podium: string;
  grams: number;
}

export interface ReachPage {
  stack: string[];
  floors: Record<string, number>;
}

export interface SeenTag {
  uid: string;
  percent: number;
  block: string | null;
  card: string | null;
}

export interface ServicePage {
  span_ms: number;
  missing: FindingView[];
  boards: ServicedBoard[];
}

export interface ServicedBoard {
  id: string;
  colour: string;
  link: string;
  ours: boolean;
  firmware: string | null;
  reader: string | null;
  samples_per_s: number | null;
  noise_g: number | null;
  calibrated: boolean;
  pressed: boolean;
  reader_untested: boolean;
  findings: FindingView[];
  plot: ([number, number])[];
  tags: SeenTag[];
}

export interface SetupView {
  step: string;
  page: unknown;
  working: boolean;
  trouble: string | null;
  query: Query | null;
  done: Progress;
  scales_changed: boolean;
  reads_tags: boolean;
  online: string[];
  grams: Record<string, number | null>;
}

export interface SkipCard {
  to: "setup";
  do: "skip_card";
}

export interface StartOver {
  to: "setup";
  do: "start_over";
}

export interface Tare {
  to: "setup";
  do: "tare";
  board: string;
}

export interface TareAll {
  to: "setup";
  do: "tare_all";
}

export interface TaughtBlock {
  grams: number;
  tagged: boolean;
}

export interface TeachBlock {
  to: "setup";
  do: "teach_block";
  block: "elephant" | "lion" | "bear" | "seal" | "monkey" | "clown" | "acrobat" | "magician" | "strongman";
}

export interface TeachCards {
  to: "setup";
  do: "teach_cards";
  game: string;
  cards: string[];
}

export interface WantedCard {
  game: string;
  card_id: string;
}
