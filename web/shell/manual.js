// Playing by hand.

import { elapsed, stopClock } from "./clock.js";
import { giveFeedback } from "./feedback.js";
import { beginAttempt, isForPractice } from "./help.js";
import { gestureAfter, gestureBefore, withGesture } from "./history.js";
import { enqueue } from "./jobs.js";
import { takeOver } from "./machine.js";
import { addRecent } from "./recent.js";
import { judgeWin } from "./scoring.js";
import { restoreRecent, showPosition } from "./session.js";
import { state, update } from "./store.js";

/** @import { Play } from "./family.js" */
/** @import { Game, Session } from "./types.js" */

/**
 * The moves on offer. A won game has none, so that it stays won when a key too many arrives. Nor has a solution
 * that is being followed, which a stray touch must not interrupt.
 * @param {Session} session
 */
export function legalChoices({ game, position, shown }) {
  const isWon = position.solved && shown.length > 0;
  return state.watch || game.following || isWon ? [] : position.choices;
}

/** @typedef {(game: Game, session: Session) => boolean} Change Gives whether anything changed. */

/**
 * Changes the player's moves, and shows where they lead.
 * @param {Change} change
 */
async function changeMovesNow(change) {
  const { session } = state;
  if (!session) return;
  const { game } = session;
  const { moves, cursor, gestures, mode, demo } = game;
  if (!change(game, session)) return;
  // What was asked about the old position no longer applies.
  if (state.job?.kind === "hint" || state.job?.kind === "review") state.job.cancel();
  await showPosition(session).catch((error) => {
    // The game must stay the one that the board shows.
    Object.assign(game, { moves, cursor, gestures, mode, demo });
    throw error;
  });
  if (session.position.solved && game.cursor > 0) update({ win: await judgeWin(session) });
}

/** @param {Change} change */
const changeMoves = (change) => enqueue(() => changeMovesNow(change));

/**
 * Gives the last `count` moves the time on the clock. Moves that the Machine or a link made have none of their own.
 * @type {(game: Game, count: number) => void}
 */
function recordTimes(game, count) {
  const now = Math.round(elapsed());
  const earlier = game.times ?? [];
  game.times = game.moves.map((_, index) => (index < game.cursor - count ? (earlier[index] ?? now) : now));
}

/** @type {Play} */
export function play(pick) {
  changeMoves((game, session) => {
    const choice = pick(legalChoices(session));
    if (!choice) return false;
    takeOver(session);
    Object.assign(game, withGesture(game, choice));
    state.replaced = null;
    if (session.family.splits) recordTimes(game, choice.moves.length);
    giveFeedback();
    return true;
  });
}

/**
 * @param {(game: Game) => number} target
 * @returns {Change}
 */
const cursorTo = (target) => (game, session) => {
  takeOver(session);
  const cursor = target(game);
  if (cursor < 0 || cursor > game.moves.length) return false;
  game.cursor = cursor;
  return true;
};

/** Takes back a gesture. With none to take back, it brings back a game that has just been replaced. */
export function undo() {
  return enqueue(() => {
    const replaced = state.session?.game.cursor === 0 ? state.replaced : null;
    return replaced ? restoreRecent(replaced) : changeMovesNow(cursorTo(gestureBefore));
  });
}

export const redo = () => changeMoves(cursorTo(gestureAfter));

/**
 * Goes back to just before a move, counted from 1. The rest can still be redone.
 * @param {number} number
 */
export const retryFrom = (number) => changeMoves(cursorTo(() => number - 1));

export function restart() {
  return changeMoves((game, session) => {
    takeOver(session);
    stopClock();
    const hasProgress = game.cursor > 0 || (isForPractice(session) && game.moves.length > 0);
    if (hasProgress) state.replaced = addRecent(session.id, game);
    beginAttempt(session);
    game.cursor = 0;
    game.milliseconds = 0;
    if (game.counts) Object.assign(game, { moves: [], gestures: [] });
    return true;
  });
}
