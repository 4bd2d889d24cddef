// How this family's puzzles go to the engine, and what comes back.

import { request } from "../../shell/engine.js";

/** @import { GraphDetails, GraphSetup, Inspection, Source } from "../../engine/types.js" */
/** @import { GameSetup } from "../../shell/family.js" */
/** @typedef {Inspection & GraphDetails} GraphInspection */

/** @type {(text: string) => Source} */
const source = (text) => ({ family: "graph", text });

/** @type {(text: string) => GameSetup} */
export const setupFromText = (text) => ({ puzzle: source(text), category: "graph" });

/**
 * Reads a text that need not name its ends yet.
 * @param {string} text
 * @param {GraphSetup} readOptions
 */
export const inspect = (text, readOptions) =>
  /** @type {Promise<GraphInspection>} */ (
    request(
      { family: "graph", text, any_start: true, any_goal: true, case_sensitive: false, ...readOptions },
      { kind: "inspect" },
    )
  );

/** The built-in graphs. The `start` of each is its name, in the page's language. */
export const builtIn = () => request(source("romania"), { kind: "levels" });
