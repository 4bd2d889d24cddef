// The game's timer. It runs from the first move for as long as the player can see the unsolved board.

import { visibleMode } from "./mode.js";
import { state } from "./store.js";

/** The time played so far. */
export function elapsed() {
  const running = state.runningSince === null ? 0 : performance.now() - state.runningSince;
  return (state.session?.game.milliseconds ?? 0) + running;
}

/** Moves the running time into the game, where it is saved. */
export function saveElapsed() {
  if (state.runningSince === null || !state.session) return;
  state.session.game.milliseconds = Math.round(elapsed());
  state.runningSince = performance.now();
}

export function stopClock() {
  saveElapsed();
  state.runningSince = null;
}

function isBeingPlayed() {
  if (!state.session || document.hidden) return false;
  const { game, position } = state.session;
  const hasBegun = game.cursor > 0 || game.milliseconds > 0;
  return hasBegun && visibleMode(game) === "manual" && !position.solved;
}

/** Call it after every change. */
export function updateClock() {
  if (isBeingPlayed()) state.runningSince ??= performance.now();
  else stopClock();
}
