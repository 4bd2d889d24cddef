// Manual, Machine or the Lab. The Lab opens over a game, and leaves the game's own mode as it is.

import { state } from "./store.js";

/** @import { Game } from "./types.js" */
/** @typedef {Game["mode"] | "lab"} Mode */

/** Whether the user has opened the Lab. */
export const isLabChosen = () => state.saved.lab?.open === true;

/** Whether the puzzle on the table can only be studied. */
export const isLabOnly = () => state.session !== null && !state.session.family.createBoard;

export const isLabOpen = () => isLabChosen() || isLabOnly();

/** @type {(game: Game) => Mode} */
export const visibleMode = (game) => (isLabOpen() ? "lab" : game.mode);
