// The games that others took the place of. Keeping them spares the player any question.

import { fingerprint } from "./fingerprint.js";
import { startsWith } from "./history.js";
import { state } from "./store.js";

/** @import { Game, RecentGame } from "./types.js" */

export const MAX_RECENT = 10;
/** Browsers store about five million characters for a site, and the games in play come first. */
const MAX_CHARACTERS = 1_500_000;

/** With their keys, the newest first. */
export const recentGames = () =>
  Object.entries(state.saved.recent ?? {}).sort(([, a], [, b]) => b.date - a.date);

/** Whether someone played it, made it or sent it. @param {Game} game */
const isWorthKeeping = ({ moves, category }) => moves.length > 0 || /custom|shared/.test(category);

/** @type {(a: Game, b: Game) => boolean} */
const isSameGame = (a, b) => fingerprint(a.puzzle) === fingerprint(b.puzzle) && movesIn(a) === movesIn(b);

/** @param {Game} game */
const movesIn = ({ moves, replay, demo }) =>
  `${moves} / ${replay ?? (demo && !demo.report ? demo.moves : "")}`;

/** Whether `game` is `earlier` at its start, with nothing of its own. @type {(game: Game, earlier: Game) => boolean} */
export const isRestartOf = (game, earlier) =>
  game.cursor === 0 &&
  !game.demo &&
  game.replay?.join() === earlier.replay?.join() &&
  fingerprint(game.puzzle) === fingerprint(earlier.puzzle) &&
  startsWith(earlier.moves, game.moves);

/**
 * Those that there is room for. Untouched puzzles go first, so that leafing through new ones pushes out no work.
 * @param {[string, RecentGame][]} entries The newest first, which always stays.
 */
function trimToFit([newest, ...older]) {
  const worked = older.filter(([, { game }]) => isWorthKeeping(game));
  const untouched = older.filter(([, { game }]) => !isWorthKeeping(game));
  const kept = [newest];
  let room = MAX_CHARACTERS - JSON.stringify(newest).length;
  for (const entry of [...worked, ...untouched]) {
    const size = JSON.stringify(entry).length;
    if (kept.length === MAX_RECENT || size > room) continue;
    kept.push(entry);
    room -= size;
  }
  return kept;
}

/**
 * Keeps a copy of a game as it is now, and gives its key.
 * @param {string} tab
 * @param {Game} game
 */
export function addRecent(tab, game) {
  const older = recentGames().filter(([, entry]) => !isSameGame(entry.game, game));
  const date = Math.max(Date.now(), (older[0]?.[1].date ?? 0) + 1);
  const key = `${date} ${tab}`;
  const entry = { tab, date, game: structuredClone(game) };
  state.saved.recent = Object.fromEntries(trimToFit([[key, entry], ...older]));
  return key;
}

/** @param {string} key */
export function removeRecent(key) {
  state.saved.recent = Object.fromEntries(recentGames().filter(([other]) => other !== key));
}
