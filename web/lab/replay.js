// Reads a recorded search at any moment. It only looks things up: the engine did the searching.

/** @import { Method, Study } from "../engine/types.js" */
/** @typedef {{ step: number, beat: number | null }} Moment A beat is one line of pseudocode within the step. */
/** @typedef {"unmade" | "taken" | "open" | "closed" | "dropped"} Standing */

/** The lines that every step runs before it comes to its children. */
const OPENING = ["take", "goal", "expand"];
export const EXPAND_BEAT = OPENING.indexOf("expand");

/** Values of f that differ by less than this differ only by rounding. */
const ROUNDING = 1e-4;

export class Replay {
  /**
   * @param {Study} study
   * @param {Method} method
   */
  constructor({ recording, report }, method) {
    const { nodes, steps, path } = recording;
    this.recording = recording;
    this.nodes = nodes;
    this.steps = steps;
    this.report = report;
    /** The moment after the last expansion, when the search stops. */
    this.end = steps.node.length + 1;
    this.onPath = new Set(path);
    this.isSolved = report.status === "solved" && !recording.cut;
    const takesGoal = method.goal_test !== "generate" && method.algorithm !== "bidirectional";
    /** The goal is taken from OPEN but never expanded, so no step records it. */
    this.goal = this.isSolved && takesGoal ? path.at(-1) : undefined;
    // Parity rules a board out with no search, and so without emptying OPEN.
    const triedAll = report.status === "unsolvable" && steps.node.length > 0;
    this.isExhausted = !recording.cut && (triedAll || report.limit === "depth");

    const all = Uint32Array.from(nodes.state.keys());
    this.times = [nodes.made, nodes.closed_at, nodes.gone_at].map((column) => Uint32Array.from(column));
    const listed = all.filter((node) => nodes.fate[node] !== "discarded");
    this.byRank = listed.slice().sort((a, b) => nodes.rank[a] - nodes.rank[b]);
    this.byClosing = listed.sort((a, b) => nodes.closed_at[a] - nodes.closed_at[b]);
    /** The step that expands each node, or 0. */
    this.expandedAt = new Uint32Array(all.length);
    steps.node.forEach((node, index) => {
      this.expandedAt[node] = index + 1;
    });
    /** @type {{ bound: number, step: number }[]} Where each round of IDA* or IDDFS begins. */
    this.rounds = [];
    steps.bound.forEach((bound, index) => {
      if (bound !== null && bound !== this.rounds.at(-1)?.bound) this.rounds.push({ bound, step: index + 1 });
    });
  }

  /** @param {number} node */
  name(node) {
    return `S${this.nodes.state[node]}`;
  }

  /** @param {number} node */
  stateOf(node) {
    return this.recording.states[this.nodes.state[node]];
  }

  /** @param {number} step */
  isExpansion(step) {
    return step > 0 && step < this.end;
  }

  /**
   * @param {number} step
   * @returns {number | undefined}
   */
  taken(step) {
    return step === this.end ? this.goal : this.steps.node[step - 1];
  }

  /** @param {number} step */
  children(step) {
    if (!this.isExpansion(step)) return [];
    const children = [];
    const parent = this.taken(step);
    for (let node = this.steps.nodes_end[step - 1] - 1; this.nodes.parent[node] === parent; node--)
      children.unshift(node);
    return children;
  }

  /** @param {Moment} moment The children that the step has yet to deal with. */
  pending({ step, beat }) {
    return beat === null ? [] : this.children(step).slice(Math.max(0, beat + 1 - OPENING.length));
  }

  /**
   * The lines of pseudocode that a step runs, in order.
   * @param {number} step
   * @returns {string[]}
   */
  phases(step) {
    if (step === 0) return ["start"];
    if (step < this.end) return [...OPENING, ...this.children(step).map((node) => this.nodes.reason[node])];
    if (this.isSolved) return ["goal"];
    return this.isExhausted ? ["empty"] : [];
  }

  /**
   * Tells where each node stands at a moment.
   * @param {Moment} moment
   * @returns {(node: number) => Standing}
   */
  standings(moment) {
    const { state, fate } = this.nodes;
    const [made, closed_at, gone_at] = this.times;
    const step = Math.min(moment.step, this.end - 1);
    const taken = this.taken(moment.step);
    const pending = this.pending(moment);
    const firstPending = pending[0] ?? Infinity;
    // What a child displaces stays where it is until that child's line has run.
    const spared = pending.filter((node) => fate[node] !== "discarded").map((node) => state[node]);
    const isEmptied = moment.step === this.end && this.isExhausted;
    return (node) => {
      if (node === taken) return "taken";
      const isPending = made[node] === step && node >= firstPending;
      if (made[node] > step || isPending) return "unmade";
      const isSpared = spared.length > 0 && made[node] < step && spared.includes(state[node]);
      const now = isSpared ? step - 1 : step;
      if (now < closed_at[node]) return isEmptied ? "dropped" : "open";
      return now < gone_at[node] ? "closed" : "dropped";
    };
  }

  /** @param {Moment} moment */
  lists(moment) {
    const standing = this.standings(moment);
    const taken = this.taken(moment.step);
    /** @type {(order: Uint32Array, wanted: Standing, last?: number) => Uint32Array} */
    function pick(order, wanted, last) {
      const picked = new Uint32Array(order.length + 1);
      let count = 0;
      for (let index = 0; index < order.length; index++) {
        if (standing(order[index]) === wanted) picked[count++] = order[index];
      }
      if (last !== undefined) picked[count++] = last;
      return picked.subarray(0, count);
    }
    return {
      open: pick(this.byRank, "open"),
      closed: pick(this.byClosing, "closed", moment.step < this.end ? taken : undefined),
    };
  }

  /**
   * The first step after `step` that takes another f, or in IDA* begins another round.
   * @param {number} step
   */
  nextLevel(step) {
    /** @param {number} at */
    const level = (at) => this.steps.bound[at - 1] ?? this.nodes.f[this.steps.node[at - 1]];
    let next = step + 1;
    while (next < this.end && Math.abs(level(next) - level(step)) < ROUNDING) next++;
    return Math.min(next, this.end);
  }
}
