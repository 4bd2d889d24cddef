// The search on the puzzle itself, for a family whose states are places.

import { h, onChange } from "../shell/dom.js";
import { lab } from "./state.js";

/** @import { BoardView, Scene } from "../shell/family.js" */
/** @import { Table } from "../shell/types.js" */
/** @import { Replay } from "./replay.js" */

/** @type {(table: Table, replay: Replay, step: number) => Scene} */
function sceneAt({ inspection }, replay, step) {
  const { recording, report, end } = replay;
  const still = { choices: [], moves: [], hint: null, solved: false, watch: null };
  const at = Math.min(step, end - 1);
  const watch = at > 0 ? { recording, at } : null;
  const isFound = step === end && report.status === "solved";
  if (isFound) return { ...still, state: inspection.goal, moves: report.moves ?? [], solved: true, watch };
  const taken = replay.taken(at);
  const state = taken === undefined ? inspection.start : replay.stateOf(taken);
  return { ...still, state, watch };
}

/** @type {(table: Table, replay: Replay, map: Pick<BoardView, "element" | "show">) => HTMLElement} */
export function mapPane(table, replay, map) {
  const pane = h("div", { class: "pane map" }, map.element);
  onChange(
    pane,
    () => lab.step,
    (step) => map.show(sceneAt(table, replay, step)),
  );
  return pane;
}
