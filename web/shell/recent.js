// The games that others took the place of. Keeping them spares the player any question.

import { fingerprint } from "./fingerprint.js";
import { isFinished, startsWith } from "./history.js";
import { state } from "./store.js";

/** @import { Game, RecentGame } from "./types.js" */

export const MAX_RECENT = 10;
/** Browsers store about five million characters for a site, and the games in play come first. */
const MAX_CHARACTERS = 1_500_000;

/** With their keys, the newest first. */
export const recentGames = () =>
  Object.entries(state.saved.recent ?? {}).sort(([, a], [, b]) => b.date - a.date);

/** Whether someone made it or sent it, so that it cannot be had again. @param {Game} game */
function isHandMade({ category, puzzle }) {
  // A puzzle that is only studied has its family for a category, and is built in if it is only a name.
  return /custom|shared/.test(category) || (category === puzzle.family && /\n/.test(puzzle.text ?? ""));
}

/** @param {Game} game */
const isInProgress = (game) => game.moves.length > 0 && !isFinished(game);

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
 * Those that there is room for. Every puzzle that was made by hand stays. The rest are limited in number, and games
 * in progress come first, so that finishing levels or leafing through new puzzles pushes out no work.
 * @param {[string, RecentGame][]} entries The newest first, which always stays.
 */
function trimToFit(entries) {
  /** @param {[string, RecentGame]} entry */
  const puzzleOf = ([, { game }]) => fingerprint(game.puzzle);
  const made = entries.filter(([, { game }]) => isHandMade(game));
  const newestMade = new Set(new Map(made.reverse().map((entry) => [puzzleOf(entry), entry])).values());
  const inProgress = entries.filter(([, { game }]) => isInProgress(game));
  const kept = [];
  let others = 0;
  let room = MAX_CHARACTERS;
  for (const entry of new Set([
    entries[0],
    ...entries.filter((each) => newestMade.has(each)),
    ...inProgress,
    ...entries,
  ])) {
    const size = JSON.stringify(entry).length;
    const isCounted = !newestMade.has(entry);
    if (kept.length > 0 && (size > room || (isCounted && others === MAX_RECENT))) continue;
    kept.push(entry);
    others += Number(isCounted);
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
