// Hints and reviews.

import { ask } from "./engine.js";
import { inTurn, runJob, showError } from "./jobs.js";
import { describeReport } from "./reports.js";
import { state, update } from "./store.js";

/** @import { Table } from "./types.js" */

/**
 * The advice, if the player is still on its line. Keeping to one line is what makes hints end at the goal
 * even where they are not proved best.
 */
export function currentAdvice() {
  const { advice, table } = state;
  if (!advice || !table) return null;
  const isOnItsLine = table.shown.every((move, index) => move === advice.moves[index]);
  return isOnItsLine ? advice : null;
}

/** The hinted move, while a hint is showing. */
export function hintedMove() {
  if (!state.hint || !state.table) return null;
  return currentAdvice()?.captions[state.table.shown.length] ?? null;
}

/**
 * @param {Table} table
 * @param {"move" | "distance"} hint
 */
async function advise({ game, shown }, hint) {
  if (!currentAdvice()) {
    const { report } = await runJob("hint", game.puzzle, {
      kind: "solve",
      moves: shown.join(" "),
      method: {},
      watch: 0,
    });
    if (!report.moves) return update({ notice: () => describeReport(report) });
    const moves = [...shown, ...report.moves];
    const captions = await ask(game.puzzle, { kind: "narrate", moves: moves.join(" ") });
    if (state.table?.game !== game) return;
    state.advice = { moves, captions, optimal: report.optimal === true };
  }
  game.counts = false;
  update({ hint, notice: null });
}

/**
 * Shows the best move, and with "distance" how many are left.
 * @param {"move" | "distance"} hint
 */
export function showHint(hint) {
  inTurn(() => {
    if (state.table?.game.mode === "manual" && !state.table.position.solved)
      advise(state.table, hint).catch(showError);
  });
}

/** @param {Table} table */
export async function review({ game }) {
  const critique = await runJob("review", game.puzzle, {
    kind: "review",
    moves: game.moves.slice(0, game.cursor).join(" "),
  });
  game.counts = false;
  return critique;
}
