// Which layout of the tree suits a step. The first steps have small ones, in which their nodes stand together.

import { Rows } from "./rows.js";

/** @import { Study } from "../../engine/types.js" */

/** @type {(study: Study) => (step: number) => { steps: number, rows: Rows }} The smallest that holds the step. */
export function layoutsOf({ recording, tree, early_trees }) {
  const finished = { steps: recording.steps.node.length, columns: tree };
  /** @type {Map<number, Rows>} */
  const sorted = new Map();
  return (step) => {
    const { steps, columns } = early_trees.find((early) => step <= early.steps) ?? finished;
    const rows = sorted.get(steps) ?? new Rows(recording.nodes, columns);
    sorted.set(steps, rows);
    return { steps, rows };
  };
}
