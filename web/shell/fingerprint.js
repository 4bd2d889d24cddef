// Games of one puzzle: in two tabs, from one's own link, or among the recent games. They are helped together.

import { state } from "./store.js";

/** @import { Source } from "../engine/types.js" */

/** A puzzle's text may be a megabyte long. @type {WeakMap<Source, string>} */
const fingerprints = new WeakMap();

/**
 * FNV-1a's loop.
 * @param {string} text
 * @param {number} prime
 */
function hash(text, prime) {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), prime);
  return (sum >>> 0).toString(36);
}

/** A short name for any text. @param {string} text */
export const digest = (text) => `${hash(text, 0x01000193)}-${hash(text, 0x5bd1e995)}`;

/**
 * A short name for a puzzle. Results are saved with it, so it must not change.
 * @param {Source} puzzle
 */
export function fingerprint(puzzle) {
  const known = fingerprints.get(puzzle);
  if (known) return known;
  const made = digest(JSON.stringify(puzzle, Object.keys(puzzle).sort()));
  fingerprints.set(puzzle, made);
  return made;
}

/** The games of a puzzle that are kept here. @param {Source} puzzle */
export function gamesOf(puzzle) {
  const { games, recent = {} } = state.saved;
  const all = [...Object.values(games), ...Object.values(recent).map(({ game }) => game)];
  return all.filter((game) => fingerprint(game.puzzle) === fingerprint(puzzle));
}

/** @param {Source} puzzle */
export const hasResult = (puzzle) =>
  state.saved.results.some((result) => result.puzzle === fingerprint(puzzle));
