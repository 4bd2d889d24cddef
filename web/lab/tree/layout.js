// The engine's layout of the tree, sorted so that what is in view can be found without looking at the rest.

/** @import { Nodes, Study } from "../../engine/types.js" */

export class TreeLayout {
  /**
   * @param {Nodes} nodes
   * @param {(number | null)[]} places
   */
  constructor(nodes, places) {
    this.parent = nodes.parent;
    this.depth = nodes.depth;
    this.x = Float64Array.from(places, (x) => x ?? Number.NaN);
    /** @type {number[][]} The nodes at each depth, from left to right. */
    this.rows = [];
    this.left = Infinity;
    this.right = -Infinity;
    this.omitted = 0;
    places.forEach((x, node) => {
      if (x === null) {
        this.omitted += 1;
        return;
      }
      while (this.rows.length <= nodes.depth[node]) this.rows.push([]);
      this.rows[nodes.depth[node]].push(node);
      this.left = Math.min(this.left, x);
      this.right = Math.max(this.right, x);
    });
    if (this.rows.length === 0) [this.left, this.right] = [0, 0];
    for (const row of this.rows) row.sort((a, b) => this.x[a] - this.x[b]);
  }

  /** @param {number} node */
  has(node) {
    return !Number.isNaN(this.x[node] ?? Number.NaN);
  }

  /**
   * The index of the first node in `row` that passes, given that all those after it do.
   * @param {number[]} row
   * @param {(node: number) => boolean} passes
   */
  static first(row, passes) {
    let low = 0;
    let high = row.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (passes(row[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /**
   * The stretch of a row whose nodes, or whose edges up, come between two places. Edges never cross, so
   * parents are in the same order as their children.
   * @param {number[]} row
   * @param {number} left
   * @param {number} right
   */
  between(row, left, right) {
    const { x, parent } = this;
    return [
      TreeLayout.first(row, (node) => Math.max(x[node], x[parent[node] ?? node]) >= left),
      TreeLayout.first(row, (node) => Math.min(x[node], x[parent[node] ?? node]) > right),
    ];
  }

  /**
   * @param {number} depth
   * @param {number} x
   * @returns {number | undefined}
   */
  nearest(depth, x) {
    const row = this.rows[depth] ?? [];
    const index = TreeLayout.first(row, (node) => this.x[node] >= x);
    const candidates = row.slice(Math.max(0, index - 1), index + 1);
    return candidates.sort((a, b) => Math.abs(this.x[a] - x) - Math.abs(this.x[b] - x))[0];
  }

  /**
   * Where an arrow key leads from a node.
   * @param {number} node
   * @param {string} key
   */
  neighbour(node, key) {
    const row = this.rows[this.depth[node]];
    if (key === "ArrowUp") return this.parent[node] ?? undefined;
    if (key === "ArrowDown") return this.nearest(this.depth[node] + 1, this.x[node]);
    return row[row.indexOf(node) + (key === "ArrowLeft" ? -1 : 1)];
  }
}

/**
 * Finds the smallest layout that holds a step. The first steps have compact ones, which keep their nodes together.
 * @type {(study: Study) => (step: number) => { steps: number, rows: TreeLayout }}
 */
export function layoutsOf({ recording, tree, early_trees }) {
  const finished = { steps: recording.steps.node.length, columns: tree };
  /** @type {Map<number, TreeLayout>} */
  const sorted = new Map();
  return (step) => {
    const { steps, columns } = early_trees.find((early) => step <= early.steps) ?? finished;
    const rows = sorted.get(steps) ?? new TreeLayout(recording.nodes, columns);
    sorted.set(steps, rows);
    return { steps, rows };
  };
}
