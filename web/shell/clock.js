// The game's timer. It starts with a move, and stands while the game is not being played.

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

export function startClock() {
  state.runningSince ??= performance.now();
}

export function stopClock() {
  saveElapsed();
  state.runningSince = null;
}
