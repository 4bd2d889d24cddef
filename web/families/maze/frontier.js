// OPEN and CLOSED as they stood after any step of a recorded search.

import { cellNamed } from "./grid.js";

/** @import { Recording } from "../../engine/types.js" */
/** @import { Scene } from "../../shell/family.js" */
/** @import { Grid } from "./grid.js" */

export const UNSEEN = 0;
export const OPEN = 1;
export const CLOSED = 2;

export class Frontier {
  /**
   * @param {Grid} grid
   * @param {Recording} recording
   */
  constructor(grid, recording) {
    this.recording = recording;
    const cells = recording.states.map((name) => cellNamed(grid, name));
    /** Each node's cell. */
    this.cells = recording.nodes.state.map((state) => cells[state]);
    /** Each cell's list, and the node that stands for it there. */
    this.lists = new Uint8Array(grid.costs.length);
    this.nodes = new Uint32Array(grid.costs.length);
    /** The cells on a list, so that starting over takes no longer than getting here did. @type {number[]} */
    this.listed = [];
    this.at = 0;
    /** The cells from the latest node back to its root. @type {number[]} */
    this.branch = [];
  }

  /** @type {(node: number, list: number) => void} */
  put(node, list) {
    const cell = this.cells[node];
    if (this.lists[cell] === UNSEEN) this.listed.push(cell);
    this.lists[cell] = list;
    this.nodes[cell] = node;
  }

  clear() {
    for (const cell of this.listed.splice(0)) this.lists[cell] = UNSEEN;
  }

  /** Going forward applies only the steps between. @param {number} at How many steps have been taken. */
  seek(at) {
    const { nodes, steps } = this.recording;
    for (let step = at < this.at ? 0 : this.at; step < at; step++) {
      const taken = steps.node[step];
      // Iterative deepening begins again from the start. The other root, of a search from both ends, does not.
      const isStartAgain = nodes.parent[taken] === null && this.cells[taken] === this.cells[0];
      if (isStartAgain) this.clear();
      for (let node = steps.nodes_end[step - 1] ?? 0; node < steps.nodes_end[step]; node++)
        if (nodes.fate[node] !== "discarded") this.put(node, OPEN);
      this.put(taken, CLOSED);
    }
    this.at = at;
    this.traceBranch(steps.node[at - 1]);
  }

  /** The lists partway through a step. @param {NonNullable<Scene["moment"]>} moment */
  seekWithin({ statusOf, current }) {
    this.clear();
    for (const node of this.cells.keys()) {
      const status = statusOf(node);
      if (status === "open") this.put(node, OPEN);
      else if (status === "closed" || status === "taken") this.put(node, CLOSED);
    }
    // The next seek has no whole step to go on from.
    this.at = Infinity;
    this.traceBranch(current ?? 0);
  }

  /** @param {number} tip */
  traceBranch(tip) {
    this.branch = [];
    /** @type {number | null} */
    let node = tip;
    for (; node !== null; node = this.recording.nodes.parent[node]) this.branch.push(this.cells[node]);
  }
}
