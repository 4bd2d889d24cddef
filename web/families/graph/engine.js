// How this family's puzzles go to the engine, and what comes back.

import { ask } from "../../shell/engine.js";

/** @import { GraphDetails, GraphSetup, Inspection, Source } from "../../engine/types.js" */
/** @import { Fresh } from "../../shell/family.js" */
/** @typedef {Inspection & GraphDetails} GraphInspection */

/** @type {(text: string) => Source} */
const source = (text) => ({ family: "graph", text });

/** @type {(text: string) => Fresh} */
export const fresh = (text) => ({ puzzle: source(text), category: "graph" });

/**
 * Reads a text that need not name its ends yet.
 * @param {string} text
 * @param {GraphSetup} said
 */
export const inspect = (text, said) =>
  /** @type {Promise<GraphInspection>} */ (
    ask(
      { family: "graph", text, any_start: true, any_goal: true, case_sensitive: false, ...said },
      { kind: "inspect" },
    )
  );

/** The built-in graphs. The `start` of each is its name, in the page's language. */
export const builtIn = () => ask(source("romania"), { kind: "levels" });
