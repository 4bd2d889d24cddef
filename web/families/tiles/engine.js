// How this family's puzzles go to the engine, and what comes back.

import { request } from "../../shell/engine.js";

/** @import { Inspection, Source, TilesDetails } from "../../engine/types.js" */
/** @typedef {Inspection & TilesDetails} TilesInspection */

/**
 * @param {Source} puzzle
 * @param {AbortSignal} [signal]
 */
export const inspect = (puzzle, signal) =>
  /** @type {Promise<TilesInspection>} */ (request(puzzle, { kind: "inspect" }, { signal }));

/** @type {(start: string, goal: string) => Source} */
export const source = (start, goal) => ({ family: "tiles", text: start, goal });
