// How this family's puzzles go to the engine, and what comes back.

import { request } from "../../shell/engine.js";

/** @import { BlocksDetails, Inspection, Source } from "../../engine/types.js" */
/** @typedef {Inspection & BlocksDetails} BlocksInspection */
/** @typedef {{ start: string, goal: string, lanes?: boolean }} Layout */

/**
 * @param {Source} puzzle
 * @param {AbortSignal} [signal]
 */
export const inspect = (puzzle, signal) =>
  /** @type {Promise<BlocksInspection>} */ (request(puzzle, { kind: "inspect" }, { signal }));

/** @type {(layout: Layout) => Source} */
export const source = ({ start, goal, lanes = false }) => ({ family: "blocks", text: start, goal, lanes });
