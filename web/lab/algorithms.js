// The searches that the Lab offers, and which settings each of them takes.

import { canBeWatched, usesHeuristic } from "../shell/machine.js";
import { isLocal } from "./replay.js";

/** @import { Algorithm } from "../engine/types.js" */
/** @import { Family } from "../shell/family.js" */
/** @import { Parameter } from "../shell/types.js" */

/**
 * These are for study, so the Machine does not offer them. Each has the numbers that steer it.
 * @type {Partial<Record<Algorithm, Parameter[]>>}
 */
const LAB_ONLY = {
  rbfs: [],
  beam: ["width"],
  "hill-climbing": ["sideways", "restarts", "seed"],
  annealing: ["temperature", "cooling", "restarts", "seed"],
};

/** @param {Family} family */
export const algorithmsOf = (family) =>
  /** @type {Algorithm[]} */ ([...family.algorithms.filter(canBeWatched), ...Object.keys(LAB_ONLY)]);

/** @param {Algorithm} algorithm */
export const parametersOf = (algorithm) => LAB_ONLY[algorithm] ?? [];

/** @param {Algorithm} algorithm */
export const takesHeuristic = (algorithm) => usesHeuristic(algorithm) || algorithm in LAB_ONLY;

/** @param {Algorithm} algorithm */
export const takesWeight = (algorithm) => ["astar", "idastar", "rbfs", "beam"].includes(algorithm);

/** Whether it takes nodes from an OPEN that has a tie-break, as a student can by hand. @param {Algorithm} algorithm */
export const hasPlainOpen = (algorithm) => !(algorithm in LAB_ONLY);

/** @param {Algorithm} algorithm */
export const canSearchTree = (algorithm) => !isLocal(algorithm) && algorithm !== "bidirectional";
