// Manual, Machine or the Lab. The Lab opens over a game, and leaves the game's own mode as it is.

import { state } from "./store.js";

/** @import { Game } from "./types.js" */
/** @typedef {Game["mode"] | "lab"} Mode */

export const isLabOpen = () => state.saved.lab?.open === true;

/** @type {(game: Game) => Mode} */
export const modeOnShow = (game) => (isLabOpen() ? "lab" : game.mode);
