// Written by `python -m podium.web.declarations` from the host's models. Do not edit.

export type Action = AcceptScreen | AcceptTable | AddBallast | AddPlayer | Admit | AnswerPort | AnswerQuestion | CallFall | ChangeSettings | DeleteReports | Dismiss | Forget | GetVoice | InvitePhones | Leave | LiftBlocks | Listen | MakeLauncher | NamePlayer | OnPodium | OnTable | Pause | PickNetwork | Ping | PlayAgain | PressButton | PutObject | Quit | Rebuild | Refit | Release | ReloadSounds | RemovePlayer | RemoveScreen | Resync | SetLoquacity | SetTable | Spoken | StartGame | Stop | SwitchPairing | Take | TellWhatHappened | Topple | TrySound | TryVoice | Unbox | Undo | UsePodiums | Watch | WithCard | AnswerQuery | Calibrate | ForgetBlocks | ForgetCards | GiveColour | Identify | Insist | MatchScales | Open | Rehearse | SkipCard | StartOver | StartTrial | Tare | TareAll | TeachBlock | TeachCards;

export type Effect = SoundEffect | HushEffect | SayEffect | AnnounceEffect | SpeakEffect | BreakOffEffect;

export type Reply = Succeeded | Failed;

export interface AcceptScreen {
  to: "host";
  do: "accept_screen";
  screen: string;
}

export interface AcceptTable {
  to: "table";
  do: "accept";
}

export interface AddBallast {
  to: "sim";
  do: "ballast";
  block: "elephant" | "lion" | "bear" | "seal" | "monkey" | "clown" | "acrobat" | "magician" | "strongman";
  grams: number;
}

export interface AddPlayer {
  to: "host";
  do: "add_player";
  blanks?: number;
  bot?: boolean;
}

export interface Admit {
  to: "host";
  do: "admit";
  name: string;
}

export interface AnnounceEffect {
  type: "effect";
  effect: "announce";
  event: "turn" | "photo" | "fall" | "win";
  players: string[];
  photo: ScoredCard | null;
}

export interface AnswerPort {
  to: "host";
  do: "port";
  name: string;
  may_try: boolean;
}

export interface AnswerQuery {
  to: "setup";
  do: "answer";
  go_ahead: boolean;
}

export interface AnswerQuestion {
  to: "table";
  do: "answer";
  choice: string;
  question?: number | null;
}

export interface AskToPair {
  name: string;
}

export interface BreakOffEffect {
  type: "effect";
  effect: "break_off";
}

export interface Calibrate {
  to: "setup";
  do: "calibrate";
  podium: "red" | "yellow" | "blue";
  grams: number;
}

export interface CallFall {
  to: "table";
  do: "fall";
}

export interface CandidateListing {
  id: string;
  name: string;
  order: string[];
}

export interface ChangeSettings {
  to: "host";
  do: "settings";
  volume?: number | null;
  muted?: boolean | null;
  penalty?: string | null;
  falls?: "auto" | "charge" | "ask" | "gasp" | null;
  names?: Record<string, string> | null;
  colours?: Record<string, string> | null;
}

export interface DashboardState {
  type: "state";
  game: GamePart | null;
  table: TablePart;
  settings: SettingsPart;
  podiums: Record<string, PodiumPart>;
  host: HostPart;
  falls: FallsPart;
  records: RecordsPart;
  reports: ReportsPart;
  decks: Record<string, unknown[]>;
  offers: Record<string, unknown>;
  sim: SimView | null;
  setup: import("../setup/protocol.js").SetupView | null;
  phones: PhonesPart;
  voice: VoicePart;
  pairing: PairingPart;
  start_list: StartListPart;
}

export interface DeleteReports {
  to: "host";
  do: "delete_reports";
}

export interface Dismiss {
  to: "host";
  do: "dismiss";
  key: string;
}

export interface DownloadPart {
  stage: string;
  share: number | null;
  problem: Record<string, unknown> | null;
}

export interface Explanation {
  reason: "toppled" | "struck" | "rang" | "missing" | "said" | "weighed" | "lifted" | "alike" | "loose" | "lost" | null;
  podium: string | null;
  grams: number;
  span_ms: number[];
  weights: Record<string, number[][]>;
}

export interface Failed {
  key: string;
  params: Record<string, unknown>;
  text: string;
  type: "error";
  id: number | null;
}

export interface FallsPart {
  choice: "auto" | "charge" | "ask" | "gasp";
  on_fall: "charge" | "ask" | "gasp";
  because: "slow" | "trial" | "denied" | null;
  uncounted: boolean;
}

export interface Forget {
  to: "host";
  do: "forget";
  name: string;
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

export interface GameListing {
  name: string;
  title: string;
  folder: string;
  podiums: "stacks" | "buttons";
  players: [number, number];
  deck: string | null;
  featured: boolean;
}

export interface GamePart {
  id: string;
  name: string;
  view: unknown;
  paused: boolean;
  undo: string | null;
  over: boolean;
  bots: number[];
  players: string[];
  started_ms: number;
}

export interface GameRecord {
  id: string;
  game: string;
  ended_ms: number;
  minutes: number;
  players: PlayerResult[];
}

export interface GetVoice {
  to: "host";
  do: "get_voice";
  wanted: boolean;
}

export interface GiveColour {
  to: "setup";
  do: "colour";
  board: string;
  colour: "red" | "yellow" | "blue";
}

export interface Greeting {
  token: string;
}

export interface Guest {
  name: string;
  online: boolean;
  waiting: boolean;
  listed: boolean;
}

export interface HostPart {
  version: string;
  simulated: boolean;
  demo: boolean;
  audio: boolean;
  ready: boolean;
  has_real_table: boolean;
  reads_tags: boolean;
  ports: UnopenedPort[];
  notices: Notice[];
}

export interface HushEffect {
  type: "effect";
  effect: "hush";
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

export interface InvitePhones {
  to: "host";
  do: "phones";
  open: boolean;
}

export interface Join {
  code: string;
  name?: string | null;
  token?: string | null;
}

export interface LaidCard {
  game: string;
  card: string;
}

export interface Leave {
  to: "host";
  do: "leave";
}

export interface LiftBlocks {
  to: "sim";
  do: "lift";
  podium: "red" | "yellow" | "blue";
  count: number;
}

export interface Listen {
  to: "host";
  do: "listen";
  language: string;
  plays: boolean;
  has_voice: boolean;
  player_buttons: boolean;
}

export interface Lobby {
  players: LobbySeat[];
  joined: boolean;
}

export interface LobbySeat {
  name: string;
  taken: boolean;
}

export interface LookPart {
  names: Record<string, string>;
  colours: Record<string, string>;
  pictures: Record<string, string>;
}

export interface MakeLauncher {
  to: "host";
  do: "launcher";
}

export interface MatchScales {
  to: "setup";
  do: "match";
}

export interface NamePlayer {
  to: "host";
  do: "name_player";
  player: number;
  name: string;
}

export interface Network {
  adapter: string;
  address: string;
}

export interface Notice {
  key: string;
  params: Record<string, unknown>;
  text: string;
}

export interface OnPodium {
  to: "sim";
  do: "set_down" | "set_down_gently" | "wave" | "tap" | "press_and_tug" | "remove_card" | "remove_object";
  podium: "red" | "yellow" | "blue";
}

export interface OnTable {
  to: "sim";
  do: "put_aside" | "drop" | "bump" | "tidy" | "clear";
}

export interface Open {
  to: "setup";
  do: "open";
  step: string;
}

export interface PageState {
  type: "state";
  game: GamePart | null;
  table: TablePart;
}

export interface PairingPart {
  on: boolean;
  url: string | null;
  named_url: string | null;
  this: string | null;
  screens: ScreenListing[];
  candidates: CandidateListing[];
}

export interface PairingProgress {
  paired: boolean;
  order: string[];
  pressed: number;
}

export interface Pause {
  to: "host";
  do: "pause" | "resume";
}

export interface PhoneState {
  type: "state";
  game: GamePart | null;
  table: TablePart;
  settings: LookPart;
  you: YouPart;
}

export interface PhonesPart {
  open: boolean;
  url: string | null;
  networks: Network[];
  lapsed: string[];
  code: string | null;
  players: Guest[];
}

export interface PickNetwork {
  to: "host";
  do: "phone_network";
  address: string;
}

export interface Ping {
  to: "host";
  do: "ping";
}

export interface PlayAgain {
  to: "host";
  do: "again";
}

export interface PlayerRecord {
  name: string;
  game: string;
  played: number;
  won: number;
  cards: number;
  falls: number;
}

export interface PlayerResult {
  name: string | null;
  score: number;
  falls: number;
  won: boolean;
}

export interface PodiumPart {
  online: boolean;
  link: string | null;
  weight_g: number | null;
  ring: "idle" | "turn" | "photo" | "fall" | "illegal" | "win" | "yes" | "no" | "drop";
}

export interface PressButton {
  to: "sim";
  do: "press_button";
  podium: "red" | "yellow" | "blue";
}

export interface Problem {
  key: string;
  params: Record<string, unknown>;
  text: string;
}

export interface PutObject {
  to: "sim";
  do: "put_object";
  podium: "red" | "yellow" | "blue";
  grams: number;
}

export interface Question {
  kind: "which" | "missing" | "dropped" | "clutter" | "unstack" | "restack";
  answers: string[];
  podium: string | null;
  floor: number | null;
  blocks: string[];
}

export interface Quit {
  to: "host";
  do: "quit";
}

export interface Rebuild {
  to: "sim";
  do: "rebuild";
  table: Record<string, string[]>;
}

export interface RecordsPart {
  players: PlayerRecord[];
  games: GameRecord[];
  remembered: string[];
}

export interface Refit {
  to: "sim";
  do: "refit";
  podium: "red" | "yellow" | "blue";
  flaw: "miscounted" | "rubs" | "slow" | null;
}

export interface Rehearse {
  to: "setup";
  do: "rehearse";
}

export interface Release {
  to: "host";
  do: "release";
  name: string;
}

export interface ReloadSounds {
  to: "host";
  do: "reload_sounds";
}

export interface RemovePlayer {
  to: "host";
  do: "remove_player";
  player: number;
}

export interface RemoveScreen {
  to: "host";
  do: "remove_screen";
  screen: string;
}

export interface ReportsPart {
  asking: "penalty" | "stacks" | null;
  count: number;
  folder: string;
}

export interface Resync {
  to: "table";
  do: "resync";
}

export interface SayEffect {
  type: "effect";
  effect: "say";
  key: string;
  params: Record<string, unknown>;
  topic: string | null;
  chatty: boolean;
  t_ms: number;
}

export interface ScoredCard {
  card: Record<string, unknown> | null;
  podium: string | null;
  score: number | null;
}

export interface ScreenListing {
  id: string;
  name: string;
  paired_ms: number;
  online: boolean;
}

export interface SetLoquacity {
  to: "host";
  do: "ringmaster";
  level: "off" | "brief" | "chatty";
}

export interface SetTable {
  to: "table";
  do: "set";
  table: Record<string, string[]>;
}

export interface SettingsPart {
  names: Record<string, string>;
  colours: Record<string, string>;
  pictures: Record<string, string>;
  volume: number;
  muted: boolean;
  gain: number;
  penalty: string;
  penalties: string[];
  sounds_folder: string;
  decks: Record<string, string | null>;
}

export interface SimView {
  stacks: Table;
  hand: string[];
  hand_from: string | null;
  spare: string[];
  loose: Record<string, string[]>;
  objects: Record<string, number>;
  cards: Record<string, LaidCard>;
  rings: Record<string, string>;
  boards: Record<string, string>;
  flaws: Record<string, "miscounted" | "rubs" | "slow">;
  busy: boolean;
  rehearsing: boolean;
}

export interface SkipCard {
  to: "setup";
  do: "skip_card";
}

export interface SoundEffect {
  type: "effect";
  effect: "sound";
  sound: "penalty" | "gasp" | "photo" | "buzzer" | "fanfare" | "wrong" | "turn" | "tap" | "jingle-star" | "jingle-moon" | "jingle-heart" | "jingle-crown" | "jingle-balloon" | "jingle-flower";
  clip: string;
}

export interface SpeakEffect {
  type: "effect";
  effect: "speak";
  line: number;
  text: string;
  url: string | null;
}

export interface Spoken {
  to: "host";
  do: "spoken";
  line: number;
}

export interface StartGame {
  to: "host";
  do: "start";
  game: string;
  setup: object;
  bots?: number[] | null;
  ask_first?: boolean;
  with_phones?: boolean | null;
  clear_table?: boolean;
}

export interface StartListPart {
  players: StartRow[];
  next_id: number;
  game: string | null;
  soloist: string;
  with_phones: boolean;
  options: Record<string, object>;
}

export interface StartOver {
  to: "setup";
  do: "start_over";
}

export interface StartRow {
  id: number;
  name: string;
  bot: boolean;
}

export interface StartTrial {
  to: "setup";
  do: "start_trial";
}

export interface Stop {
  to: "host";
  do: "stop";
}

export interface Succeeded {
  type: "done";
  id: number | null;
}

export interface SwitchPairing {
  to: "host";
  do: "pairing";
  on: boolean;
}

export interface Table {
  red: string[];
  yellow: string[];
  blue: string[];
}

export interface TablePart {
  stacks: Table;
  sure: boolean;
  unsure: string[];
  lost: boolean;
  in_hand: string[];
  waiting_for: string[];
  faults: Record<string, "silent" | "frozen" | "railed" | "floating" | "noisy">;
  question: Question | null;
  question_id: number | null;
  landing: Table | null;
}

export interface Take {
  to: "sim";
  do: "take";
  block: "elephant" | "lion" | "bear" | "seal" | "monkey" | "clown" | "acrobat" | "magician" | "strongman";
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

export interface TellWhatHappened {
  to: "host";
  do: "what_happened";
  about: "penalty" | "stacks";
  mistaken?: boolean | null;
}

export interface Ticket {
  token: string;
  name: string;
}

export interface Topple {
  to: "sim";
  do: "topple";
  podium: "red" | "yellow" | "blue";
  count?: number | null;
}

export interface TrySound {
  to: "host";
  do: "try_sound";
  sound: "penalty" | "gasp" | "photo" | "buzzer" | "fanfare" | "wrong" | "turn" | "tap" | "jingle-star" | "jingle-moon" | "jingle-heart" | "jingle-crown" | "jingle-balloon" | "jingle-flower";
}

export interface TryVoice {
  to: "host";
  do: "try_voice";
}

export interface Unbox {
  to: "sim";
  do: "unbox";
  twins?: boolean;
  readers?: boolean;
}

export interface Undo {
  to: "host";
  do: "undo";
}

export interface UnopenedPort {
  name: string;
  label: string;
  stance: string;
}

export interface UsePodiums {
  to: "host";
  do: "source";
  simulated: boolean;
}

export interface VoicePart {
  level: "off" | "brief" | "chatty";
  captions: (Record<string, string>)[];
  on_a_screen: boolean;
  host: string | null;
  offer: string | null;
  download: DownloadPart | null;
}

export interface Watch {
  to: "host";
  do: "watch";
  panel?: "setup" | null;
}

export interface WithCard {
  to: "sim";
  do: "lay_card" | "show_card";
  podium: "red" | "yellow" | "blue";
  game: string;
  card: string;
}

export interface YouPart {
  name: string;
  seat: number | null;
  waiting: boolean;
  listed: boolean;
}
