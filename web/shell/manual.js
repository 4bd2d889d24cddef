// Playing by hand.

import { startClock, stopClock } from "./clock.js";
import { inTurn } from "./jobs.js";
import { takeOver } from "./machine.js";
import { recordWin } from "./records.js";
import { showPosition } from "./session.js";
import { state, update } from "./store.js";

/** @import { Game, Play, Table } from "./types.js" */

/**
 * Changes the player's moves, and shows where they lead.
 * @param {(game: Game, table: Table) => boolean} change Gives whether anything changed.
 */
function changeMoves(change) {
  return inTurn(async () => {
    const { table } = state;
    if (!table) return;
    if (table.game.mode === "machine") await takeOver(table);
    if (!change(table.game, table)) return;
    if (state.job?.kind === "hint") state.job.cancel();
    await showPosition(table);
    if (table.position.solved && table.game.cursor > 0) {
      stopClock();
      update({ win: recordWin(table) });
    }
  });
}

/** @type {Play} */
export function play(pick) {
  changeMoves((game, { position }) => {
    // A won game stays won when a key too many arrives.
    const choice = position.solved && game.cursor > 0 ? undefined : pick(position.choices);
    if (!choice) return false;
    game.moves = [...game.moves.slice(0, game.cursor - Number(choice.amends)), ...choice.moves];
    game.cursor = game.moves.length;
    startClock();
    return true;
  });
}

/** @param {(game: Game) => number} target */
function moveCursor(target) {
  return changeMoves((game) => {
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
  return changeMoves((game, { family }) => {
    stopClock();
    // A puzzle that has been seen sets no record, unless practising it is the point.
    Object.assign(game, {
      counts: family.replaysCount || (game.counts && game.moves.length === 0),
      cursor: 0,
      milliseconds: 0,
    });
    if (game.counts) game.moves = [];
    return true;
  });
}
