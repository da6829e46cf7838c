// What the puzzles and the co-operative game have in common.

import type { App as PuzzlesApp } from "../puzzles/types.js";
import type { App as TogetherApp } from "../together/types.js";

export type { Card, Table } from "../puzzles/protocol.js";
export type App = PuzzlesApp | TogetherApp;
