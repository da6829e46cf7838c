// What this screen remembers of a game, and the host need not: which dialog, the last verdict seen.

let kept = Object.create(null);

export function local(app) {
  const { id, view } = app.state.game;
  if (kept.gameId !== id) {
    kept = {
      gameId: id,
      caller: null, // the seat that is picking a card on the frozen table
      judged: null, // the latest verdict on this screen's frozen table
      tagged: null, // the simulated card to hold near a podium
      dialog: null, // "corrections", "fix", or the puzzles' "book"
      fixing: null, // {podium, index}: the place in a stack that is being put right
      unheardAt: null, // the move during which a simulated drop has not been heard
      calledAt: null, // the move during which the last verdict was given
      correctedAt: null, // and the last correction made
      moment: null, // what is flashed over the stage
      photos: null, // how many the co-operative game's album held when it was last drawn
      lastVerdict: view.verdicts?.at(-1)?.n ?? 0,
    };
  }
  return kept;
}
