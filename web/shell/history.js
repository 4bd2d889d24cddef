// A game's moves as the player made them: one gesture is one step of undo, however many moves it played.

import { digest } from "./fingerprint.js";

/** @import { Choice } from "../engine/types.js" */
/** @import { Game } from "./types.js" */
/** @typedef {Pick<Game, "moves" | "cursor" | "gestures">} History */

/**
 * The history after a gesture, which drops whatever could be redone.
 * @param {History} history
 * @param {Pick<Choice, "amends" | "moves">} choice
 * @returns {History}
 */
export function withGesture({ moves, cursor, gestures = [] }, choice) {
  const kept = choice.amends ? cursor - 1 : cursor;
  const end = kept + choice.moves.length;
  const spans = [...gestures.map(([from, to]) => span(from, Math.min(to, kept))), span(kept, end)];
  return {
    moves: [...moves.slice(0, kept), ...choice.moves],
    cursor: end,
    gestures: spans.filter(([from, to]) => to - from > 1),
  };
}

/** @type {(from: number, to: number) => [number, number]} */
const span = (from, to) => [from, to];

/** Where undo leads. @param {History} history */
export const gestureBefore = ({ cursor, gestures }) =>
  gestures?.find(([from, to]) => from < cursor && cursor <= to)?.[0] ?? cursor - 1;

/** Where redo leads. @param {History} history */
export const gestureAfter = ({ cursor, gestures }) =>
  gestures?.find(([from, to]) => from <= cursor && cursor < to)?.[1] ?? cursor + 1;

/** @type {(moves: string[], beginning: string[]) => boolean} */
export const startsWith = (moves, beginning) => beginning.every((move, index) => move === moves[index]);

/** A short name for the moves that have been played. @param {Game} game */
export const lineOf = ({ moves, cursor }) => digest(moves.slice(0, cursor).join(" "));

/** The win that the player's moves have already earned, if they have. @param {Game} game */
export const earnedWin = (game) => (game.won?.line === lineOf(game) ? game.won : null);

/** Whether the player or the Machine has brought it to the goal. @param {Game} game */
export function isFinished(game) {
  const { mode, demo } = game;
  const isShownToEnd = mode === "machine" && demo?.report?.moves && demo.cursor === demo.moves.length;
  return Boolean(isShownToEnd || earnedWin(game));
}
