// How this family's puzzles go to the engine, and what comes back.

import { EngineError } from "../../engine/client.js";
import { request } from "../../shell/engine.js";

/** @import { GraphDetails, GraphSetup, Inspection, Source } from "../../engine/types.js" */
/** @import { GameSetup } from "../../shell/family.js" */
/** @typedef {Inspection & GraphDetails} GraphInspection */

/** @type {(text: string) => Source} */
const source = (text) => ({ family: "graph", text });

/** @type {(text: string) => GameSetup} */
export const setupFromText = (text) => ({ puzzle: source(text), category: "graph" });

/** @type {(text: string, readOptions: GraphSetup) => Promise<GraphInspection>} */
const read = (text, readOptions) =>
  /** @type {Promise<GraphInspection>} */ (
    request(
      { family: "graph", text, any_start: true, case_sensitive: false, ...readOptions },
      { kind: "inspect" },
    )
  );

/**
 * Reads a text that need not name its ends yet. If it names no goal, its drawing has none.
 * @param {string} text
 * @param {GraphSetup} readOptions
 */
export async function inspect(text, readOptions) {
  try {
    return await read(text, readOptions);
  } catch (error) {
    if (!(error instanceof EngineError && error.report.error?.code === "no-goal")) throw error;
    // The engine only draws a graph that has a goal, so it is lent one.
    const inspection = await read(text, { ...readOptions, any_goal: true });
    if (!inspection.drawing) throw error;
    for (const node of inspection.drawing.nodes) node.is_goal = false;
    return inspection;
  }
}

/** The built-in graphs. The `start` of each is its name, in the page's language. */
export const builtIn = () => request(source("romania"), { kind: "levels" });
