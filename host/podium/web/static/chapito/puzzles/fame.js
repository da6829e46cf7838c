// The puzzles in the hall of fame. They never end, so what counts is each player's stars.

import { t } from "../../lib/i18n.js";

/** @import { Home, Offer } from "./types.js" */

/** @param {Home} app */
export function fame(app) {
  const { solvers } = /** @type {Offer} */ (app.state.offers.puzzles);
  return {
    heads: [t("puzzle.solved_count"), t("puzzle.star_count")],
    rows: solvers.map(({ name, solved, stars }) => ({ name, cells: [solved, stars] })),
  };
}
