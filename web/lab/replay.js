// Reads a recorded search at any moment. It only looks things up: the engine did the searching.

import { isSameRecorded, restoreInfinities } from "../shell/costs.js";

/** @import { Method, Study } from "../engine/types.js" */
/** @typedef {{ step: number, beat: number | null }} Moment A beat is one line of pseudocode within the step. */
/** @typedef {"unmade" | "taken" | "open" | "closed" | "dropped"} NodeStatus */

/** @typedef {{ phase: string, node?: number }} Beat A line of pseudocode, and the node that it deals with. */
/** @typedef {{ node: number, cutoff: string }} SkippedNode A node that is taken and not expanded. */

/** A local search stands on one node, and keeps no lists. @param {string} [algorithm] */
export const isLocal = (algorithm) => algorithm === "hill-climbing" || algorithm === "annealing";

export class Replay {
  /**
   * @param {Study} study
   * @param {Method} method
   */
  constructor({ recording, report, notes, formula }, method) {
    const { nodes, steps, path } = restoreInfinities(recording);
    this.recording = recording;
    this.nodes = nodes;
    this.steps = steps;
    this.report = report;
    this.notes = notes;
    this.formula = formula;
    this.weight = method.weight ?? 1;
    this.depthLimit = method.max_depth;
    this.hasTwoHalves = method.algorithm === "bidirectional";
    this.isDeepening = method.algorithm === "idastar" || method.algorithm === "iddfs";
    this.isRecursive = method.algorithm === "rbfs";
    this.isLocal = isLocal(method.algorithm);
    /** In these searches CLOSED is the path to the node taken last. */
    this.keepsPath = this.isDeepening || this.isRecursive;
    this.hasClosed = notes.has_closed;
    /** The moment after the last expansion, when the search stops. */
    this.end = steps.node.length + 1;
    this.onPath = new Set(path);
    this.isSolved = report.status === "solved" && !recording.cut;
    this.takesGoal = method.goal_test !== "generate" && !this.hasTwoHalves;
    /** The goal is taken from OPEN but never expanded, so no step records it. */
    this.goal = this.isSolved && this.takesGoal ? path.at(-1) : undefined;
    // Parity rules a board out with no search, and so without emptying OPEN.
    const triedAll = report.status === "unsolvable" && steps.node.length > 0;
    this.isExhausted = !recording.cut && (triedAll || report.limit === "depth");
    this.isStuck = !recording.cut && report.limit === "stuck";

    const all = Uint32Array.from(nodes.state.keys());
    this.times = [nodes.made, nodes.closed_at, nodes.gone_at].map((column) => Uint32Array.from(column));
    const listed = all.filter((node) => nodes.fate[node] !== "discarded");
    this.byRank = listed.slice().sort((a, b) => nodes.rank[a] - nodes.rank[b]);
    this.byClosing = this.byRank
      .slice()
      .sort((a, b) => nodes.closed_at[a] - nodes.closed_at[b] || nodes.rank[a] - nodes.rank[b]);
    /** @type {Map<number, SkippedNode[]>} */
    this.passesByStep = new Map();
    for (const [step, node, cutoff] of notes.passes) {
      if (!this.passesByStep.has(step)) this.passesByStep.set(step, []);
      this.passesByStep.get(step)?.push({ node, cutoff });
    }
    /** @type {{ step: number, beats: Beat[] } | undefined} The step last asked about, which may have many beats. */
    this.latest = undefined;
    /** The step that expands each node, or 0. */
    this.expandedAt = new Uint32Array(all.length);
    steps.node.forEach((node, index) => {
      this.expandedAt[node] = index + 1;
    });
    /** @type {{ bound: number, step: number }[]} Where each round of IDA* or IDDFS begins. */
    this.rounds = [];
    steps.bound.forEach((bound, index) => {
      if (this.isDeepening && bound !== null && bound !== this.rounds.at(-1)?.bound)
        this.rounds.push({ bound, step: index + 1 });
    });
  }

  /** @param {number} node */
  name(node) {
    return this.notes.has_names ? this.stateOf(node) : `S${this.notes.names[this.nodes.state[node]]}`;
  }

  /** @param {number} node Whether it is in the half of the search that starts at the goal. */
  isBackward(node) {
    return this.notes.backward[node] === true;
  }

  /** @param {number} step The cheapest meeting of the two halves that is known after it. */
  meeting(step) {
    const known = this.notes.meetings.filter(([found]) => found <= step).at(-1);
    return known && { step: known[0], node: known[1], cost: known[2] };
  }

  /** @param {number} step The nodes that it takes and does not expand, before any that it does. */
  passes(step) {
    return step === this.end && this.recording.cut ? [] : (this.passesByStep.get(step) ?? []);
  }

  /** @param {number} step Whether it begins again from the start, as a new round or a restart does. */
  beginsRound(step) {
    const taken = this.taken(step);
    return taken !== undefined && this.nodes.made[taken] === step && this.nodes.parent[taken] === null;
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
    const { parent, reason } = this.nodes;
    return this.madeIn(step).filter((node) => parent[node] !== null && reason[node] !== "backed-up");
  }

  /** @param {number} step The nodes that RBFS puts back with a new f, before it takes one. */
  backups(step) {
    if (!this.isRecursive || (step === this.end && this.recording.cut)) return [];
    return this.madeIn(step).filter((node) => this.nodes.reason[node] === "backed-up");
  }

  /** @param {number} step */
  madeIn(step) {
    const { nodes_end } = this.steps;
    const first = nodes_end[step - 2] ?? 0;
    const end = nodes_end[step - 1] ?? this.nodes.state.length;
    return Array.from({ length: end - first }, (_, index) => first + index);
  }

  /**
   * The lines of pseudocode that a step runs, in order.
   * @param {number} step
   */
  beats(step) {
    if (this.latest?.step !== step) this.latest = { step, beats: this.listBeats(step) };
    return this.latest.beats;
  }

  /** @type {(step: number) => Beat[]} */
  listBeats(step) {
    if (step === 0) return [{ phase: "start" }];
    /** @type {(node: number, ...more: string[]) => Beat[]} */
    const takeBeats = (node, ...more) =>
      ["take", ...(this.takesGoal ? ["goal"] : []), ...more].map((phase) => ({ phase, node }));
    /** A node outside the beam is not even tested for the goal. @type {(pass: SkippedNode) => Beat[]} */
    const passBeats = ({ node, cutoff }) =>
      cutoff === "outside-beam"
        ? ["take", cutoff].map((phase) => ({ phase, node }))
        : takeBeats(node, this.isLocal ? "too-deep" : cutoff);
    const { parent, state } = this.nodes;
    const passes = [...this.passes(step)];
    /** @type {Beat[]} */
    const beats = [];
    for (const node of this.backups(step)) {
      // RBFS backs up from a node as soon as it has passed over it.
      const passed = passes[0]?.node;
      const isPassed = passed < node && parent[passed] === parent[node] && state[passed] === state[node];
      beats.push(...passes.splice(0, Number(isPassed)).flatMap(passBeats), { phase: "backed-up", node });
    }
    beats.push(...passes.flatMap(passBeats));
    const taken = this.taken(step);
    if (taken === undefined) return [...beats, ...this.lastLine()];
    if (step === this.end) return [...beats, ...takeBeats(taken)];
    if (this.beginsRound(step)) beats.push({ phase: "round", node: taken });
    beats.push(...takeBeats(taken, "expand"));
    beats.push(...this.childBeats(step));
    if (this.steps.temperature.length > 0) beats.push({ phase: "cool" });
    if (this.meeting(step)?.step === step) beats.push({ phase: "meet" });
    return beats;
  }

  /** @type {(step: number) => Beat[]} Hill climbing looks at every neighbour before it moves to one. */
  childBeats(step) {
    const beats = this.children(step).map((node) => ({ phase: this.nodes.reason[node], node }));
    const others = beats.filter(({ phase }) => phase === "not-chosen");
    return [
      ...others.map(({ node }) => ({ phase: "expand", node })),
      ...beats.filter((beat) => !others.includes(beat)),
    ];
  }

  /** @returns {Beat[]} The line that ends a search which takes no goal from OPEN, unless a limit stopped it. */
  lastLine() {
    if (this.isSolved) return [{ phase: "goal" }];
    if (!this.isExhausted && !this.isStuck) return [];
    return [{ phase: this.hasTwoHalves && this.report.limit ? "apart" : "empty" }];
  }

  /** @param {Moment} moment The lines of its step that have run. */
  ran({ step, beat }) {
    return beat === null ? this.beats(step) : this.beats(step).slice(0, beat + 1);
  }

  /** @param {Moment} moment The nodes that its step has taken so far, in order. */
  takenBy(moment) {
    return this.ran(moment).flatMap(({ phase, node }) =>
      phase === "take" && node !== undefined ? [node] : [],
    );
  }

  /** @param {Moment} moment The node that it is dealing with. */
  currentNode(moment) {
    const last = this.ran(moment).at(-1);
    const isBetweenNodes =
      last?.phase === "round" ||
      last?.phase === "outside-beam" ||
      last?.phase === "backed-up" ||
      (moment.step === this.end && last?.node === undefined);
    if (isBetweenNodes) return undefined;
    return moment.beat === null ? this.taken(moment.step) : this.takenBy(moment).at(-1);
  }

  /** @param {Moment} moment The children that the step has yet to deal with. */
  pending(moment) {
    if (moment.beat === null) return [];
    const processed = new Set(this.ran(moment).map(({ node }) => node));
    return this.children(moment.step).filter((node) => !processed.has(node));
  }

  /** @param {number} node It and its ancestors. */
  pathTo(node) {
    const path = new Set([node]);
    for (const member of path) path.add(this.nodes.parent[member] ?? member);
    return path;
  }

  /**
   * Tells where each node stands at a moment.
   * @param {Moment} moment
   * @returns {(node: number) => NodeStatus}
   */
  statuses(moment) {
    const currentNode = this.currentNode(moment);
    const isExpanding = this.isExpansion(moment.step) && currentNode === this.taken(moment.step);
    const earlier = () => (this.isRecursive ? this.whileBackingUp(moment) : this.beforeExpanding(moment));
    const status = isExpanding ? this.whileExpanding(moment) : earlier();
    return (node) => (node === currentNode ? "taken" : status(node));
  }

  /** @type {(step: number, node: number) => NodeStatus} */
  statusAfter(step, node) {
    const [made, closedAt, goneAt] = this.times;
    if (made[node] > step) return "unmade";
    if (step < closedAt[node]) return "open";
    return step < goneAt[node] ? "closed" : "dropped";
  }

  /** @type {(moment: Moment) => (node: number) => NodeStatus} The lists of the step before, less what has been taken. */
  beforeExpanding(moment) {
    const before = Math.max(0, moment.step - 1);
    const taken = this.takenBy(moment);
    const hasLeft = new Set(taken);
    const last = this.ran(moment).at(-1);
    const newRoot = last?.phase === "round" ? last.node : undefined;
    const forgotten = new Set(this.ran(moment).map(({ phase, node }) => phase === "outside-beam" && node));
    // In a deepening search CLOSED is the path to the node taken last.
    const tip = newRoot ?? taken.at(-1);
    const path = this.isDeepening && tip !== undefined ? this.pathTo(tip) : null;
    return (node) => {
      if (node === newRoot) return "open";
      if (hasLeft.has(node) && (!this.hasClosed || forgotten.has(node))) return "dropped";
      const status = hasLeft.has(node) ? "closed" : this.statusAfter(before, node);
      return status === "closed" && path && !path.has(node) ? "dropped" : status;
    };
  }

  /** @type {(moment: Moment) => (node: number) => NodeStatus} The same in RBFS, which may back up between takes. */
  whileBackingUp(moment) {
    const { depth } = this.nodes;
    const ran = this.ran(moment);
    return (node) => {
      let status = this.statusAfter(Math.max(0, moment.step - 1), node);
      for (const { phase, node: other } of ran) {
        if (phase === "take" && other === node) status = "closed";
        if (phase !== "backed-up" || other === undefined) continue;
        const isForgotten =
          depth[node] > depth[other] || (depth[node] === depth[other] && status === "closed");
        if (other === node) status = "open";
        else if (isForgotten && status !== "unmade") status = "dropped";
      }
      return status;
    };
  }

  /** @type {(moment: Moment) => (node: number) => NodeStatus} The lists of this step, less the children to come. */
  whileExpanding(moment) {
    const { step } = moment;
    const { fate, made, closed_at, gone_at } = this.nodes;
    const pending = this.pending(moment);
    const passed = new Set(this.passes(step).map(({ node }) => node));
    const replacements = pending.filter((node) => fate[node] === "updated" || fate[node] === "reopened");
    const replacedNames = replacements.map((node) => this.name(node));
    return (node) => {
      if (made[node] === step && pending.includes(node)) return "unmade";
      // What a child displaces stays where it is until that child's line has run.
      const awaitsReplacement =
        gone_at[node] === step && fate[node] !== "discarded" && replacedNames.includes(this.name(node));
      if (awaitsReplacement) return closed_at[node] < step || passed.has(node) ? "closed" : "open";
      return this.statusAfter(step, node);
    };
  }

  /** @param {Moment} moment With two halves, OPEN lists the start's and then the goal's. */
  lists(moment) {
    const status = this.statuses(moment);
    const taken = this.currentNode(moment);
    /** @type {(order: Uint32Array, wanted: NodeStatus, last?: number) => Uint32Array} */
    function pick(order, wanted, last) {
      const picked = new Uint32Array(order.length + 1);
      let count = 0;
      for (let index = 0; index < order.length; index++) {
        if (status(order[index]) === wanted) picked[count++] = order[index];
      }
      if (last !== undefined) picked[count++] = last;
      return picked.subarray(0, count);
    }
    return {
      open: pick(this.byRank, "open"),
      closed: pick(this.byClosing, "closed", taken === this.goal || !this.hasClosed ? undefined : taken),
    };
  }

  /**
   * The first step after `step` that takes another f, or in IDA* begins another round.
   * @param {number} step
   */
  nextLevel(step) {
    /** @param {number} at */
    const level = (at) =>
      (this.isDeepening ? this.steps.bound[at - 1] : null) ?? this.nodes.f[this.steps.node[at - 1]];
    let next = step + 1;
    while (next < this.end && isSameRecorded(level(next), level(step))) next++;
    return Math.min(next, this.end);
  }
}
