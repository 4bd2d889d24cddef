// Manual, Machine or the Lab. The Lab opens over a game, and leaves the game's own mode as it is.

import { state } from "./store.js";

/** @import { Game, SavedLab } from "./types.js" */
/** @typedef {Game["mode"] | "lab"} Mode */

/** What is saved of the open tab's Lab. */
export const savedLab = () => (state.session ? state.saved.labs?.[state.session.id] : undefined);

/** @type {(tab: string, changes: Partial<SavedLab>) => void} */
export function saveLab(tab, changes) {
  state.saved.labs ??= {};
  const { labs } = state.saved;
  labs[tab] = { ...(labs[tab] ?? { open: false }), ...changes };
}

/** Whether the puzzle on the table can only be studied. */
export const isLabOnly = () => state.session !== null && !state.session.family.createBoard;

/** Whether the Machine's solution is being shown one large move at a time. */
export const isFollowing = () => state.session?.game.following === true && !isLabOpen();

export const isLabOpen = () => savedLab()?.open === true || isLabOnly();

/** @type {(game: Game) => Mode} */
export const visibleMode = (game) => (isLabOpen() ? "lab" : game.mode);
