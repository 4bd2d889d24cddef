// One step in words: the node taken, and what became of each child.

import { toldApart } from "../shell/costs.js";
import { h, onChange, region } from "../shell/dom.js";
import { joinSentences, t } from "../shell/language.js";
import { formatCost, smallBoard, valuesOf } from "./node-card.js";
import { seek, selectNode } from "./player.js";
import { lab } from "./state.js";
import { describeOutcome } from "./status.js";

/** @import { Session } from "../shell/types.js" */
/** @import { Miniature } from "../shell/family.js" */
/** @import { SkippedNode, Replay } from "./replay.js" */

/** The rounds of a deepening search that are listed at once. */
const MAX_ROUNDS = 8;
/** The moves of a solution that fit in the pane. */
const MAX_MOVES = 120;
/** Of the nodes that a step takes and does not expand, the last few are shown with their boards. */
const MAX_SKIPPED = 3;
/** The others are named, up to this many. */
const MAX_NAMES = 24;

/** @type {(replay: Replay, node: number) => string} */
function why({ nodes, steps }, node) {
  const reason = nodes.reason[node];
  const knownG = nodes.known_g[node] ?? 0;
  // A path that is no better may differ by rounding alone.
  const [g, known] = toldApart(reason === "no-better" ? knownG : nodes.g[node], knownG, formatCost);
  const [f, bound] = toldApart(nodes.f[node], steps.bound[nodes.made[node] - 1] ?? 0, formatCost);
  const rise = nodes.h[node] - nodes.h[nodes.parent[node] ?? node];
  const chance = Math.exp(-rise / steps.temperature[nodes.made[node] - 1]);
  return t(`lab.why-${reason}`, { g, f, known, bound, rise: formatCost(rise), chance: formatCost(chance) });
}

/** @type {(replay: Replay, node: number) => string} */
function whyBackedUp(replay, node) {
  const f = replay.nodes.f[node];
  const values = { name: replay.name(node), f: formatCost(f) };
  return t(Number.isFinite(f) ? "lab.why-backed-up" : "lab.why-dead-end", values);
}

/** The limit on f of RBFS, or the temperature of annealing. @param {Replay} replay */
function condition({ isRecursive, steps }) {
  if (isRecursive) return t("lab.f-limit", { bound: formatCost(steps.bound[lab.step - 1]) });
  const temperature = steps.temperature[lab.step - 1];
  return temperature !== undefined && t("lab.temperature", { temperature: formatCost(temperature) });
}

/** The key of why a node is taken, in a search with nothing else to say. @param {Replay} replay */
function takenKey({ isLocal, isRecursive, hasClosed }) {
  if (isLocal) return "labview.taken-local";
  if (isRecursive) return "labview.taken-recursive";
  return hasClosed ? "labview.taken" : "labview.taken-tree";
}

/** @param {Replay} replay */
function bounds({ rounds }) {
  const reached = rounds.filter(({ step }) => step <= Math.max(1, lab.step));
  return h(
    "div",
    { class: "bounds", role: "group", "aria-label": t("labview.bounds") },
    h("span", { class: "muted" }, t("labview.bounds"), reached.length > MAX_ROUNDS && " …"),
    reached.slice(-MAX_ROUNDS).map((round) => {
      const current = round === reached.at(-1) ? "step" : null;
      return h(
        "button",
        { type: "button", "aria-current": current, onclick: () => seek(round.step) },
        formatCost(round.bound),
      );
    }),
  );
}

/** @type {(session: Session, replay: Replay) => string} */
function ending({ inspection }, replay) {
  if (replay.recording.cut) return t("labview.end-cut", { count: replay.end - 1 });
  if (replay.end === 1 && inspection.reachable === false)
    return inspection.explanation ?? t("labview.no-path");
  if (replay.isExhausted && replay.hasTwoHalves)
    return t(replay.report.limit ? "labview.halves-apart" : "labview.half-empty");
  if (replay.isExhausted) return t(replay.report.limit ? "labview.no-path-within" : "labview.no-path");
  if (!replay.isSolved) return describeOutcome(replay.report);
  const moves = replay.report.actions ?? replay.report.moves ?? [];
  const shown = moves.length > MAX_MOVES ? [...moves.slice(0, MAX_MOVES), "…"] : moves;
  const solution = { count: moves.length, moves: shown.join(replay.notes.has_names ? " → " : " ") || "–" };
  const meeting = replay.meeting(replay.end);
  if (!meeting) return t(replay.isLocal ? "labview.end-walked" : "labview.end-solved", solution);
  return t("labview.end-met", { ...solution, name: replay.name(meeting.node) });
}

/** @type {(replay: Replay, pass: SkippedNode) => string} */
function whySkipped({ nodes, depthLimit }, { node, cutoff }) {
  const values = { depth: nodes.depth[node], h: formatCost(nodes.h[node]), limit: depthLimit };
  return t(`labview.passed-${cutoff}`, values);
}

/** @type {(replay: Replay, passes: SkippedNode[]) => HTMLElement} */
function listSkipped(replay, passes) {
  const names = passes.slice(0, MAX_NAMES).map(({ node }) => replay.name(node));
  if (passes.length > MAX_NAMES) names.push("…");
  return h(
    "p",
    { class: "muted" },
    t("labview.passed-many", { count: passes.length, names: names.join(" ") }),
  );
}

/** @type {(replay: Replay, node: number) => string} */
function whyTaken(replay, node) {
  if (replay.hasTwoHalves)
    return t(replay.isBackward(node) ? "labview.taken-backward" : "labview.taken-forward");
  if (replay.isDeepening && replay.beginsRound(lab.step)) return t("labview.taken-root");
  if (replay.isRecursive && node === 0) return t("labview.taken-tree");
  const key = takenKey(replay);
  return t(key === "labview.taken" && replay.passes(lab.step).length > 0 ? "labview.taken-next" : key);
}

/** @param {Replay} replay The cheapest meeting, once this step's line for it has run. */
function meetingNote(replay) {
  const isNew = replay.ran(lab).at(-1)?.phase === "meet";
  const meeting = replay.meeting(isNew ? lab.step : lab.step - 1);
  if (!meeting) return null;
  const values = { name: replay.name(meeting.node), cost: formatCost(meeting.cost) };
  return h(
    "p",
    { class: isNew ? "verdict" : "muted" },
    t(isNew ? "lab.meeting" : "labview.met-before", values),
  );
}

/** @type {(session: Session, replay: Replay, miniature: Miniature) => HTMLElement} */
export function stepPane(session, replay, miniature) {
  /** @type {(node: number, kind: string, description: string) => HTMLElement} */
  const entry = (node, kind, description) =>
    h(
      "button",
      { type: "button", class: `entry ${kind}`, onclick: () => selectNode(node) },
      !replay.notes.has_names && smallBoard(miniature, replay.stateOf(node)),
      h(
        "span",
        {},
        h("span", {}, h("b", {}, replay.name(node)), valuesOf(replay, node)),
        h("small", {}, description),
      ),
    );

  function beginning() {
    const start = entry(0, "added", t(replay.isLocal ? "labview.start-local" : "labview.start"));
    return replay.hasTwoHalves ? [start, entry(1, "added", t("labview.start-goal"))] : [start];
  }

  /** The nodes that RBFS has put back so far in this step. */
  const backedUp = () =>
    replay
      .ran(lab)
      .flatMap(({ phase, node }) =>
        phase === "backed-up" && node !== undefined
          ? [entry(node, "updated", whyBackedUp(replay, node))]
          : [],
      );

  /** The nodes that this step has taken so far and will not expand. */
  function passed() {
    const passes = replay.passes(lab.step).slice(0, replay.takenBy(lab).length);
    const named = passes.slice(0, -MAX_SKIPPED);
    const last = replay.ran(lab).at(-1);
    /** @param {SkippedNode} pass */
    const show = (pass) => {
      const isUndecided = last?.node === pass.node && ["take", "goal"].includes(last.phase);
      if (isUndecided) return entry(pass.node, "taken", t(takenKey(replay)));
      return entry(pass.node, "passed", whySkipped(replay, pass));
    };
    return [named.length > 0 && listSkipped(replay, named), ...passes.slice(-MAX_SKIPPED).map(show)];
  }

  /** @param {number} taken */
  function expansion(taken) {
    const ran = replay.ran(lab);
    const pending = replay.pending(lab);
    const children = replay.children(lab.step);
    /** @param {string} wanted */
    const hasRun = (wanted) => ran.some(({ phase, node }) => phase === wanted && node === taken);
    const bound = formatCost(replay.steps.bound[lab.step - 1] ?? 0);
    return [
      hasRun("round") &&
        h("p", { class: "muted" }, t(replay.isLocal ? "lab.restart" : "labview.round", { bound })),
      hasRun("take") && entry(taken, "taken", whyTaken(replay, taken)),
      hasRun("expand") &&
        h(
          "p",
          { class: "muted" },
          joinSentences(
            condition(replay),
            t(replay.isLocal ? "labview.neighbours" : "labview.children", { count: children.length }),
          ),
        ),
      ...children
        .filter((node) => !pending.includes(node))
        .map((node) => entry(node, `child ${replay.nodes.fate[node]}`, why(replay, node))),
      meetingNote(replay),
    ];
  }

  function end() {
    const { goal } = replay;
    const isOver = replay.ran(lab).length === replay.beats(lab.step).length;
    const isGoalTaken = goal !== undefined && replay.currentNode(lab) === goal;
    return [
      isGoalTaken && entry(goal, "taken", t(isOver ? "labview.goal-taken" : takenKey(replay))),
      isOver && h("p", { class: replay.isSolved ? "verdict" : "warning" }, ending(session, replay)),
    ];
  }

  function content() {
    if (lab.step === 0)
      return replay.nodes.state.length > 0 ? beginning() : [h("p", {}, ending(session, replay))];
    return [
      ...passed(),
      ...backedUp(),
      ...(replay.isExpansion(lab.step) ? expansion(replay.steps.node[lab.step - 1]) : end()),
    ];
  }

  const entries = h(
    "div",
    { class: "entries" },
    region(() => `${lab.step} ${lab.beat}`, content),
  );
  // Line by line the news is at the foot, and so is the verdict.
  const scrollToLatest = () => {
    entries.scrollTop = lab.beat !== null || lab.step === replay.end ? entries.scrollHeight : 0;
  };
  onChange(
    entries,
    () => `${lab.step} ${lab.beat}`,
    () => requestAnimationFrame(scrollToLatest),
  );

  const title = () =>
    replay.isExpansion(lab.step)
      ? t("labview.step", { number: lab.step, total: replay.end - 1 })
      : t(lab.step === 0 ? "labview.beginning" : "labview.end");
  return h(
    "section",
    { class: "pane step" },
    h("div", { class: "pane-head" }, h("h3", { "aria-live": () => (lab.playing ? "off" : "polite") }, title)),
    region(
      () => replay.rounds.length > 0 && lab.step,
      () => bounds(replay),
    ),
    entries,
  );
}
