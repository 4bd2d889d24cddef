// What the Lab is set to, and the questions for the engine that follow from that.

import { usesHeuristic } from "../shell/machine.js";
import { state } from "../shell/store.js";

/** @import { Algorithm, Block, Method, Study } from "../engine/types.js" */
/** @import { Conventions, Table } from "../shell/types.js" */
/** @import { Replay } from "./replay.js" */
/** @typedef {"search" | "compare" | "audit" | "report"} Tab */
/** @typedef {{ study: Study & { replay: Replay }, compare: Block[], audit: Block[] }} Results */

/** @type {Conventions} */
export const USUAL = { order: "LURD", ties: "deep", goal_test: "expand", reopen: true, count_blank: false };

/** A search begins unasked, so by default it has an end. This lets any 8-puzzle finish. */
const USUAL_NODES = 200_000;

export const lab = {
  /** @type {Table | null} */
  table: null,
  /** @type {Tab} */
  tab: "search",
  /** @type {Algorithm} */
  algorithm: "astar",
  /** A name or a formula. Empty for the family's default. */
  heuristic: "",
  weight: 1,
  /** @type {number | null} */
  depth: null,
  /** @type {number | null} */
  nodes: USUAL_NODES,
  recorded: 100_000,
  /** @type {string[]} */
  runs: [],
  /** @type {number | null} */
  sample: null,

  /** @type {{ [K in keyof Results]?: { question: string, reply: Results[K] } }} */
  results: {},
  /** @type {string | null} */
  trouble: null,

  /** 0 is before the first expansion, and the one after the last is the search's end. */
  step: 0,
  /** @type {number | null} How many of the step's lines have run, less one. Null for all of them. */
  beat: null,
  byLine: false,
  playing: false,
  /** @type {number | null} */
  selected: null,
};

export const isOpen = () => state.saved.lab?.open === true;

export const conventions = () => state.saved.lab?.conventions ?? USUAL;

export const isInformed = () => usesHeuristic(lab.algorithm);

export const isWeighted = () => lab.algorithm === "astar" || lab.algorithm === "idastar";

/** @returns {Method} What every run of a comparison shares. */
function commonMethod() {
  const { count_blank, ...rest } = conventions();
  return {
    ...rest,
    count_blank: count_blank && lab.table?.family.name === "tiles",
    max_depth: lab.depth ?? undefined,
    max_nodes: lab.nodes ?? undefined,
  };
}

/** @returns {Method} */
export const method = () => ({
  ...commonMethod(),
  algorithm: lab.algorithm,
  heuristic: (isInformed() && lab.heuristic) || undefined,
  weight: isWeighted() && lab.weight !== 1 ? lab.weight : undefined,
});

export const QUESTIONS = {
  study: () => /** @type {const} */ ({ kind: "study", method: method(), steps: lab.recorded }),
  compare: () =>
    /** @type {const} */ ({ kind: "compare", method: commonMethod(), runs: lab.runs, sample: lab.sample }),
  audit: () =>
    /** @type {const} */ ({
      kind: "audit",
      method: { heuristic: lab.heuristic || "manhattan", count_blank: conventions().count_blank },
    }),
};

/**
 * A result, unless the settings that it came from have changed since.
 * @template {keyof Results} K
 * @param {K} kind
 * @returns {Results[K] | null}
 */
export function result(kind) {
  const kept = lab.results[kind];
  return kept?.question === JSON.stringify(QUESTIONS[kind]()) ? kept.reply : null;
}
