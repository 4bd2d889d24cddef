// The coach: while it is on, the engine is asked for its aim after every move.

import { ask } from "./engine.js";
import { forfeit } from "./fingerprint.js";
import { runJob, showError } from "./jobs.js";
import { state, update } from "./store.js";

/** @import { Game, Table } from "./types.js" */

/** The position that was last asked about. @type {Table["position"] | null} */
let asked = null;
/** The position whose move the player wants to see, perhaps before the coach has answered. @type {Table["position"] | null} */
let revealed = null;

/** @param {Table | null} table */
export const isCoaching = (table) =>
  table?.game.coach !== undefined && table.game.mode === "manual" && !table.position.solved;

/** The coach's move, if it is for the position on the board and is to be shown. */
export function coachedMove() {
  const { table, coaching } = state;
  if (!table || !isCoaching(table) || coaching?.position !== table.position) return null;
  return table.game.coach === "moves" || revealed === table.position ? coaching.stage.advice : null;
}

/** Call it after every change. */
export async function keepCoaching() {
  const { table } = state;
  const position = table && isCoaching(table) ? table.position : null;
  if (position === asked) return;
  asked = position;
  if (!table || !position) return update({ coaching: null });
  forfeit(table.game);
  const question = /** @type {const} */ ({ kind: "coach", moves: table.shown.join(" ") });
  // Only the first answer may need a long search, so only that shows its progress.
  const isFirst = state.coaching?.game !== table.game;
  const answer = isFirst ? runJob("hint", table.game.puzzle, question) : ask(table.game.puzzle, question);
  const stage = await answer.catch(showError);
  if (asked === position) update({ coaching: stage ? { game: table.game, position, stage } : null });
}

/** @param {Game["coach"]} coach */
export function setCoach(coach) {
  if (state.table) state.table.game.coach = coach;
  update({ hint: null, notice: null });
}

export function showCoachedMove() {
  revealed = state.table?.position ?? null;
  update();
}
