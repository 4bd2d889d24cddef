// The coach: while it is on, the engine is asked for its aim after every move.

import { request } from "./engine.js";
import { markHelped } from "./help.js";
import { runJob, showError } from "./jobs.js";
import { state, update } from "./store.js";

/** @import { Game, Session } from "./types.js" */

/** The position that was last asked about. @type {Session["position"] | null} */
let requestedPosition = null;
/** The position whose move the player wants to see, perhaps before the coach has answered. @type {Session["position"] | null} */
let revealed = null;

/** @param {Session | null} session */
export const isCoaching = (session) =>
  session?.game.coach !== undefined && session.game.mode === "manual" && !session.position.solved;

/** The coach's move, if it is for the position on the board and is to be shown. */
export function coachedMove() {
  const { session, coaching } = state;
  if (!session || !isCoaching(session) || coaching?.position !== session.position) return null;
  return session.game.coach === "moves" || revealed === session.position ? coaching.stage.advice : null;
}

/** The move that the board marks: the coach's while it is on, and otherwise the hint's. */
export const adviceOnShow = () => (isCoaching(state.session) ? coachedMove() : state.hint);

/** Call it after every change. */
export async function updateCoach() {
  const { session } = state;
  const position = session && isCoaching(session) ? session.position : null;
  if (position === requestedPosition) return;
  requestedPosition = position;
  if (!session || !position) return update({ coaching: null });
  markHelped(session.game);
  const command = /** @type {const} */ ({ kind: "coach", moves: session.shown.join(" ") });
  // Only the first answer may need a long search, so only that shows its progress.
  const isFirst = state.coaching?.game !== session.game;
  const answer = isFirst
    ? runJob("hint", session.game.puzzle, command)
    : request(session.game.puzzle, command);
  const stage = await answer.catch(showError);
  if (requestedPosition === position)
    update({ coaching: stage ? { game: session.game, position, stage } : null });
}

/** @param {Game["coach"]} coach */
export function setCoach(coach) {
  if (state.session) state.session.game.coach = coach;
  update({ hint: null, notice: null });
}

export function showCoachedMove() {
  revealed = state.session?.position ?? null;
  update();
}
