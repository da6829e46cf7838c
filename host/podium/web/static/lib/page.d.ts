// The `app` that a screen is handed (lib/app.js), in terms of the generated protocol.

import type { Action, DashboardState, Succeeded, GameListing, GamePart, PhoneState, StartGame } from "./protocol.js";

type HostAction = Extract<Action, { to: "host" }>;

/** The fields of the host's action `Order`, whose `do` may be one of several. */
type Fields<Order, Each = HostAction> = Each extends { do: infer Do }
  ? Order extends Do
    ? Omit<Each, "to" | "do">
    : never
  : never;

/** Null if the host refused, which the page has then shown. */
type Replied = Promise<Succeeded | null>;

export interface App<State = DashboardState> {
  state: State;
  connected: boolean | null;
  send(action: Action): Replied;
  host<Order extends HostAction["do"]>(
    order: Order,
    ...fields: {} extends Fields<Order> ? [Fields<Order>?] : [Fields<Order>]
  ): Replied;
  undo(): Replied;
  toast(text: string | null): void;
}

export type StartExtras = Pick<StartGame, "bots" | "with_phones" | "clear_table">;

/** The laptop's, before a game too. `Form` is the start form of the game that is picked. */
export interface Dashboard<Form = never> extends App {
  picked: string;
  page: string;
  go(page: string): void;
  games: Record<string, { listing: GameListing }>;
  /** Resolves to whether the game has started. */
  start(form: Form, extras?: StartExtras): Promise<boolean>;
}

/** A screen that both show finds the parts of only one of them. */
type EitherState = Pick<PhoneState, "table" | "settings"> &
  Partial<Omit<DashboardState & PhoneState, "game" | "table" | "settings">>;

/** While a game is under way, on the laptop or a phone. `View` and `GameAction` are that game's own. */
export interface GameApp<View, GameAction, State = EitherState> extends App<State & { game: GamePart }> {
  view: View;
  /** On the laptop, once the game is over. */
  playAgain(): Promise<boolean>;
  act(action: GameAction): Replied;
}
