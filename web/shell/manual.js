// Playing by hand.

import { startClock, stopClock } from "./clock.js";
import { inTurn } from "./jobs.js";
import { takeOver } from "./machine.js";
import { recordWin } from "./records.js";
import { showPosition } from "./session.js";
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

/**
 * Changes the player's moves, and shows where they lead.
 * @param {(game: Game, table: Table) => boolean} change Gives whether anything changed.
 */
function changeMoves(change) {
  return inTurn(async () => {
    const { table } = state;
    if (!table) return;
    if (!change(table.game, table)) return;
    // What was asked about the old position no longer applies.
    if (state.job?.kind === "hint" || state.job?.kind === "review") state.job.cancel();
    await showPosition(table);
    if (table.position.solved && table.game.cursor > 0) {
      stopClock();
      update({ win: recordWin(table) });
    }
  });
}

/** @type {Play} */
export function play(pick) {
  changeMoves((game, table) => {
    const choice = pick(openChoices(table));
    if (!choice) return false;
    takeOver(table);
    const kept = choice.amends ? game.cursor - 1 : game.cursor;
    game.moves = [...game.moves.slice(0, kept), ...choice.moves];
    game.cursor = game.moves.length;
    startClock();
    return true;
  });
}

/** @param {(game: Game) => number} target */
function moveCursor(target) {
  return changeMoves((game, table) => {
    takeOver(table);
    const cursor = target(game);
    if (cursor < 0 || cursor > game.moves.length) return false;
    game.cursor = cursor;
    return true;
  });
}

export const undo = () => moveCursor((game) => game.cursor - 1);

export const redo = () => moveCursor((game) => game.cursor + 1);

/**
 * Goes back to just before a move, counted from 1. The rest can still be redone.
 * @param {number} number
 */
export const retryFrom = (number) => moveCursor(() => number - 1);

export function restart() {
  return changeMoves((game, table) => {
    takeOver(table);
    stopClock();
    // A puzzle that has been seen sets no record, unless practising it is the point.
    const isUnseen = game.counts && game.moves.length === 0;
    game.counts = !game.answerSeen && (table.family.replaysCount || isUnseen);
    game.cursor = 0;
    game.milliseconds = 0;
    if (game.counts) game.moves = [];
    return true;
  });
}
