// Who plays when "Play again" is pressed.

import { sameName } from "../lib/names.js";
import { MAX_PLAYERS } from "./start.js";

/**
 * The same players, then whoever waits with a phone. One that has fallen asleep counts if it joined during this game.
 * @param {{ game: { players: string[] }, phones?: import("../lib/protocol.js").PhonesPart }} state
 */
export function nextPlayers({ game, phones }) {
  const waiting = (phones?.players ?? []).filter(
    ({ name, listed }) => listed && !game.players.some((seated) => sameName(seated, name)),
  );
  return [...game.players, ...waiting.map(({ name }) => name)].slice(0, MAX_PLAYERS);
}
