// Written by `python -m podium.web.declarations` from the host's models. Do not edit.

export type Action = AnswerQuery | Calibrate | ForgetBlocks | ForgetCards | GiveColour | Identify | Insist | MatchScales | Open | Rehearse | SkipCard | StartOver | StartTrial | Tare | TareAll | TeachBlock | TeachCards;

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
  doubt: TeachingDoubt | null;
  blocks: Record<string, TaughtBlock>;
  ballast: BallastView[];
  by_weight_alone: boolean;
  questions: number;
  saved_by_tags: number;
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
  doubt: TeachingDoubt | null;
  taught: Record<string, string[]>;
}

export interface CrossCheckPage {
  block: string | null;
  podiums: string[];
  grams: Record<string, number>;
  stale: string[];
  verdict: "agree" | "matched" | "differ" | "new_measure" | "far" | "other_block" | null;
  odd: string | null;
}

export interface FindingView {
  code: string;
  params: Record<string, string | number>;
  stops_play: boolean;
}

export interface FinishPage {
  podiums: PodiumFindings[];
  off_zero: Record<string, number>;
  verdict: "left" | "faults" | "clear" | "ready";
}

export interface ForgetBlocks {
  to: "setup";
  do: "forget_blocks";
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

export interface LearntBlockView {
  taught_g: number;
  learnt_g: number;
}

export interface LearntCellView {
  gain: number;
  creep: number;
  error_g: number;
  weighings: number;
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

export interface PlatformsPage {
  stuck_g: Record<string, number>;
  rubbing: string[];
}

export interface PodiumFindings {
  podium: string;
  findings: FindingView[];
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

export interface Rehearse {
  to: "setup";
  do: "rehearse";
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
  blocks: Record<string, LearntBlockView>;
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
  learnt: LearntCellView | null;
}

export interface SetupView {
  step: string;
  page: unknown;
  working: boolean;
  trouble: string | null;
  query: Query | null;
  done: Record<string, boolean>;
  to_mend: string[];
  left: string | null;
  taught: boolean;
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

export interface StartTrial {
  to: "setup";
  do: "start_trial";
}

export interface Surprise {
  podium: string;
  grams: number;
  expected_g: number;
}

export interface Table {
  red: string[];
  yellow: string[];
  blue: string[];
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

export interface TaskView {
  kind: "gentle" | "firm" | "carry" | "bump" | "topple" | "tidy";
  podium: string;
  blocks: string[];
  after: Table | null;
  mark: "right" | "asked" | "wrong" | "missed" | "charged" | null;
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

export interface TeachingDoubt {
  kind: string;
  other: string | null;
  can_insist: boolean;
}

export interface TrialPage {
  tasks: TaskView[];
  doing: number | null;
  surprise: Surprise | null;
  result: TrialResult | null;
}

export interface TrialResult {
  passed: boolean;
  podiums: PodiumFindings[];
  misweighed: string[];
}

export interface WantedCard {
  game: string;
  card_id: string;
}
