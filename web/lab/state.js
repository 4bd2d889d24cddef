// What the Lab is set to, and the questions for the engine that follow from that.

import { canSearchTree, hasPlainOpen, parametersOf, takesHeuristic, takesWeight } from "./algorithms.js";
import { conventionsFor, familyConventions } from "./conventions.js";

/** @import { Algorithm, Block, Cells, Exercise, Method, Section, Study } from "../engine/types.js" */
/** @import { Parameter, Session } from "../shell/types.js" */
/** @import { Family } from "../shell/family.js" */
/** @import { Replay } from "./replay.js" */
/** @typedef {"search" | "exercise" | "compare" | "audit" | "paths" | "report"} Tab */
/** @typedef {{ study: Study & { replay: Replay }, exercise: Exercise, compare: Block[], audit: Block[], paths: Block[] }} Results */

/** A search begins unasked, so by default it has an end. This lets any 8-puzzle finish. */
const DEFAULT_MAX_NODES = 200_000;

/** @type {Section[]} */
export const SECTIONS = [
  "problem",
  "comparison",
  "algorithm",
  "heuristics",
  "steps",
  "solution",
  "check",
  "findings",
  "conclusion",
];

/** Where a search and an exercise begin. */
export const INITIAL_PROGRESS = {
  /** 0 is before the first expansion, and the one after the last is the search's end. */
  step: 0,
  /** @type {number | null} How many of the step's lines have run, less one. Null for all of them. */
  beat: null,
  /** @type {number[]} The nodes that the student has taken in the exercise. */
  picks: [],
  /** Whether the values of the last one's children are yet to be given. */
  owesValues: false,
  slips: 0,
};

/** Everything that a tab's Lab keeps. */
export const INITIAL_LESSON = {
  /** @type {Tab} */
  tab: "search",
  /** @type {Algorithm} */
  algorithm: "astar",
  /** A name or a formula. Empty for the family's default. */
  heuristic: "",
  weight: 1,
  treeSearch: false,
  /** @type {Partial<Record<Parameter, number>>} */
  parameters: {},
  /** @type {Cells} */
  cells: "rc1",
  /** @type {number | null} */
  depth: null,
  /** @type {number | null} */
  nodes: DEFAULT_MAX_NODES,
  recorded: 100_000,
  /** @type {string[]} */
  runs: [],
  /** @type {number | null} */
  sample: null,
  /** @type {Section[]} */
  sections: SECTIONS.filter((section) => section !== "check"),
  /** @type {number | null} */
  reportSteps: null,
  expansions: "",
  byLine: false,
  ...INITIAL_PROGRESS,
};

/** The Lab of the open tab. */
export const lab = {
  ...INITIAL_LESSON,
  /** @type {Session | null} */
  session: null,
  /** @type {{ [K in keyof Results]?: { command: string, reply: Results[K] } }} */
  results: {},
  /** @type {string | null} */
  error: null,
  playing: false,
  /** @type {number | null} */
  selected: null,
};

/** @type {(family: Family, tab: Tab) => boolean} */
export const hasTab = ({ lab: { canAudit, listsPaths } }, tab) =>
  (tab !== "audit" || canAudit !== undefined) && (tab !== "paths" || listsPaths === true);

/** @returns {keyof Results} The result that the open tab shows. */
export const visibleResultKind = () => (lab.tab === "search" || lab.tab === "report" ? "study" : lab.tab);

/** The key of the reason that the open tab has nothing to show, if it has not. @param {Session} session */
export function refusal({ family, inspection }) {
  if (lab.tab === "audit" && !family.lab.canAudit?.(inspection)) return "labview.audit-too-large";
  if (lab.tab === "exercise" && !hasPlainOpen(lab.algorithm)) return "labview.cannot-referee";
  return null;
}

export const isInformed = () => takesHeuristic(lab.algorithm);

export const isWeighted = () => takesWeight(lab.algorithm);

export const isTreeSearch = () => lab.treeSearch && canSearchTree(lab.algorithm);

/** Those that the user has set, of the ones that steer this search. */
export const chosenParameters = () =>
  Object.entries(lab.parameters).filter(([name]) => parametersOf(lab.algorithm).some((own) => own === name));

/** @returns {Method} What every run of a comparison shares. */
function commonMethod() {
  return {
    ...(lab.session && conventionsFor(lab.session.family)),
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
  tree_search: isTreeSearch() || undefined,
  ...Object.fromEntries(chosenParameters()),
});

/** @returns {Method} An audit judges a heuristic, so only what changes h matters to it. */
function auditMethod() {
  if (!lab.session) return {};
  const { family, inspection } = lab.session;
  return { heuristic: lab.heuristic || family.heuristics(inspection)[0], ...familyConventions(family) };
}

export const COMMANDS = {
  study: () => /** @type {const} */ ({ kind: "study", method: method(), steps: lab.recorded }),
  exercise: () => /** @type {const} */ ({ kind: "exercise", method: method(), picks: lab.picks }),
  compare: () =>
    /** @type {const} */ ({ kind: "compare", method: commonMethod(), runs: lab.runs, sample: lab.sample }),
  audit: () => /** @type {const} */ ({ kind: "audit", method: auditMethod() }),
  paths: () => /** @type {const} */ ({ kind: "paths", method: method(), cells: lab.cells }),
};

/**
 * A result, unless the settings that it came from have changed since.
 * @template {keyof Results} K
 * @param {K} kind
 * @returns {Results[K] | null}
 */
export function result(kind) {
  const cached = lab.results[kind];
  return cached?.command === JSON.stringify(COMMANDS[kind]()) ? cached.reply : null;
}
