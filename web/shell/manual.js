// Playing by hand.

import { elapsed, startClock, stopClock } from "./clock.js";
import { giveFeedback } from "./feedback.js";
import { gestureAfter, gestureBefore, withGesture } from "./history.js";
import { inTurn } from "./jobs.js";
import { takeOver } from "./machine.js";
import { keepRecent } from "./recent.js";
import { recordWin } from "./records.js";
import { bringBack, showPosition } from "./session.js";
import { earnsStars } from "./stars.js";
import { state, update } from "./store.js";

/** @import { Play } from "./family.js" */
/** @import { Game, Table } from "./types.js" */

/**
 * The moves on offer. A won game has none, so that it stays won when a key too many arrives.
 * @param {Table} table
 */
export function openChoices({ position, shown }) {
  const isWon = position.solved && shown.length > 0;
  return state.watch || isWon ? [] : position.choices;
}

/** @typedef {(game: Game, table: Table) => boolean} Change Gives whether anything changed. */

/**
 * Changes the player's moves, and shows where they lead.
 * @param {Change} change
 */
async function changeMovesNow(change) {
  const { table } = state;
  if (!table) return;
  const { game } = table;
  const { moves, cursor, gestures, mode, demo } = game;
  if (!change(game, table)) return;
  // What was asked about the old position no longer applies.
  if (state.job?.kind === "hint" || state.job?.kind === "review") state.job.cancel();
  await showPosition(table).catch((error) => {
    // The game must stay the one that the board shows.
    Object.assign(game, { moves, cursor, gestures, mode, demo });
    throw error;
  });
  if (table.position.solved && game.cursor > 0) {
    stopClock();
    update({ win: recordWin(table) });
  }
}

/** @param {Change} change */
const changeMoves = (change) => inTurn(() => changeMovesNow(change));

/**
 * Gives the last `count` moves the time on the clock. Moves that the Machine or a link made have none of their own.
 * @type {(game: Game, count: number) => void}
 */
function noteTimes(game, count) {
  const now = Math.round(elapsed());
  const earlier = game.times ?? [];
  game.times = game.moves.map((_, index) => (index < game.cursor - count ? (earlier[index] ?? now) : now));
}

/** @type {Play} */
export function play(pick) {
  changeMoves((game, table) => {
    const choice = pick(openChoices(table));
    if (!choice) return false;
    takeOver(table);
    Object.assign(game, withGesture(game, choice));
    state.replaced = null;
    startClock();
    if (table.family.splits) noteTimes(game, choice.moves.length);
    giveFeedback();
    return true;
  });
}

/**
 * @param {(game: Game) => number} target
 * @returns {Change}
 */
const cursorTo = (target) => (game, table) => {
  takeOver(table);
  const cursor = target(game);
  if (cursor < 0 || cursor > game.moves.length) return false;
  game.cursor = cursor;
  return true;
};

/** Takes back a gesture. With none to take back, it brings back a game that has just been replaced. */
export function undo() {
  return inTurn(() => {
    const replaced = state.table?.game.cursor === 0 ? state.replaced : null;
    return replaced ? bringBack(replaced) : changeMovesNow(cursorTo(gestureBefore));
  });
}

export const redo = () => changeMoves(cursorTo(gestureAfter));

/**
 * Goes back to just before a move, counted from 1. The rest can still be redone.
 * @param {number} number
 */
export const retryFrom = (number) => changeMoves(cursorTo(() => number - 1));

export function restart() {
  return changeMoves((game, table) => {
    takeOver(table);
    stopClock();
    const replaysCount = table.family.replaysCount || earnsStars(game.category);
    const hasProgress = game.cursor > 0 || (replaysCount && game.moves.length > 0);
    if (hasProgress) state.replaced = keepRecent(table.id, game);
    // Stars go by each attempt alone, as they would if the level were chosen afresh.
    if (earnsStars(game.category)) delete game.answerSeen;
    // A puzzle that has been seen sets no record, unless practising it is the point.
    const isUnseen = game.counts && game.moves.length === 0;
    game.counts = !game.answerSeen && (replaysCount || isUnseen);
    game.cursor = 0;
    game.milliseconds = 0;
    if (game.counts) Object.assign(game, { moves: [], gestures: [] });
    return true;
  });
}
