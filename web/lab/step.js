// One step in words: the node taken, and what became of each child.

import { h, region } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { formatCost, smallBoard, valuesOf } from "./card.js";
import { seek, selectNode } from "./player.js";
import { EXPAND_BEAT } from "./replay.js";
import { lab } from "./state.js";
import { describeOutcome } from "./status.js";

/** @import { Table } from "../shell/types.js" */
/** @import { Miniature } from "../shell/family.js" */
/** @import { Replay } from "./replay.js" */

/** The rounds of a deepening search that are listed at once. */
const MOST_ROUNDS = 8;
/** The moves of a solution that fit in the pane. */
const MOST_MOVES = 120;

/** @type {(replay: Replay, node: number) => string} */
function why({ nodes, steps }, node) {
  return t(`lab.why-${nodes.reason[node]}`, {
    g: nodes.g[node],
    f: nodes.f[node],
    known: nodes.known_g[node] ?? undefined,
    bound: steps.bound[nodes.made[node] - 1] ?? undefined,
  });
}

/** @param {Replay} replay */
function bounds({ rounds }) {
  const reached = rounds.filter(({ step }) => step <= Math.max(1, lab.step));
  return h(
    "div",
    { class: "bounds", role: "group", "aria-label": t("labview.bounds") },
    h("span", { class: "quiet" }, t("labview.bounds"), reached.length > MOST_ROUNDS && " …"),
    reached.slice(-MOST_ROUNDS).map((round) => {
      const current = round === reached.at(-1) ? "step" : null;
      return h(
        "button",
        { type: "button", "aria-current": current, onclick: () => seek(round.step) },
        formatCost(round.bound),
      );
    }),
  );
}

/** @type {(table: Table, replay: Replay) => string} */
function ending({ inspection }, replay) {
  if (replay.recording.cut) return t("labview.end-cut", { count: replay.end - 1 });
  if (replay.end === 1 && inspection.reachable === false)
    return inspection.explanation ?? t("labview.no-path");
  if (replay.isExhausted) return t(replay.report.limit ? "labview.no-path-within" : "labview.no-path");
  if (!replay.isSolved) return describeOutcome(replay.report);
  const { moves = [] } = replay.report;
  const shown = moves.length > MOST_MOVES ? [...moves.slice(0, MOST_MOVES), "…"] : moves;
  return t("labview.end-solved", { count: moves.length, moves: shown.join(" ") || "–" });
}

/** @type {(table: Table, replay: Replay, miniature: Miniature) => HTMLElement} */
export function stepPane(table, replay, miniature) {
  /** @type {(node: number, kind: string, words: string) => HTMLElement} */
  const entry = (node, kind, words) =>
    h(
      "button",
      { type: "button", class: `entry ${kind}`, onclick: () => selectNode(node) },
      smallBoard(miniature, replay.stateOf(node)),
      h(
        "span",
        {},
        h("span", {}, h("b", {}, replay.name(node)), valuesOf(replay, node)),
        h("small", {}, words),
      ),
    );

  function content() {
    const { step } = lab;
    const taken = replay.taken(step);
    if (step === 0 && replay.end > 1) return [entry(replay.steps.node[0], "added", t("labview.start"))];
    if (taken === undefined || !replay.isExpansion(step))
      return [
        taken !== undefined && entry(taken, "taken", t("labview.goal-taken")),
        h("p", { class: replay.isSolved ? "verdict" : "warning" }, ending(table, replay)),
      ];
    const pending = replay.pending(lab);
    const children = replay.children(step);
    const side = replay.steps.backward[step - 1] ? "labview.taken-backward" : "labview.taken";
    const isExpanded = lab.beat === null || lab.beat >= EXPAND_BEAT;
    return [
      entry(taken, "taken", t(side)),
      isExpanded && h("p", { class: "quiet" }, t("labview.children", { count: children.length })),
      ...children
        .filter((node) => !pending.includes(node))
        .map((node) => entry(node, `child ${replay.nodes.fate[node]}`, why(replay, node))),
    ];
  }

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
    h(
      "div",
      { class: "entries" },
      region(() => `${lab.step} ${lab.beat}`, content),
    ),
  );
}
