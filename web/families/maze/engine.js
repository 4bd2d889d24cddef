// How this family's puzzles go to the engine, and what comes back.

import { request } from "../../shell/engine.js";

/** @import { Inspection, MazeDetails, Source } from "../../engine/types.js" */
/** @typedef {Inspection & MazeDetails} MazeInspection */

/**
 * @param {Source} puzzle
 * @param {AbortSignal} [signal]
 */
export const inspect = (puzzle, signal) =>
  /** @type {Promise<MazeInspection>} */ (request(puzzle, { kind: "inspect" }, { signal }));

/** @type {(maze: Pick<MazeInspection, "text" | "start" | "goal" | "diagonals">) => Source} */
export const source = ({ text, start, goal, diagonals }) => ({
  family: "maze",
  text,
  from: start,
  to: goal,
  diagonals,
});
