// What is kept of the editor while it is closed.

import { both, fields, flag, is, oneOf, optional, orNull, text } from "../../shell/validators.js";

/**
 * @typedef {object} SavedDraft
 * @property {string} start
 * @property {string} goal
 * @property {"start" | "goal" | null} part The one that `typed` or `tapped` is meant for.
 * @property {string | null} typed Text that has not been accepted.
 * @property {string | null} tapped The tiles tapped in so far, with spaces between.
 * @property {boolean} [chosen] Whether the user picked the goal.
 */

/** Where a board's tiles and rows are divided. @param {string} board */
const outlineOf = (board) => board.replace(/\d+/g, "");

/** @param {string} board */
const isRectangle = (board) => new Set(outlineOf(board).split("/")).size === 1;

const board = both(
  text,
  is((value) => value.length < 10_000 && /^\d+([ /]\d+)+$/.test(value) && isRectangle(value)),
);
const numbers = both(
  text,
  is((value) => /^[\d ]*$/.test(value)),
);

export const validateDraft = both(
  fields({
    start: board,
    goal: board,
    part: oneOf("start", "goal", null),
    typed: orNull(text),
    tapped: orNull(numbers),
    chosen: optional(flag),
  }),
  is(({ start, goal }) => outlineOf(start) === outlineOf(goal)),
);
