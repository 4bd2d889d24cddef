// The search on the maze itself, since a cell means little without the map around it.

import { h, onChange } from "../shell/dom.js";
import { lab } from "./state.js";

/** @import { Table } from "../shell/types.js" */
/** @import { Replay } from "./replay.js" */

/** @type {(table: Table, replay: Replay) => HTMLElement} */
export function map(table, replay) {
  const board = table.family.createBoard(table, () => {});
  const { recording, report, end } = replay;
  const holder = h("div", { class: "pane map" }, board.element);
  onChange(
    holder,
    () => lab.step,
    (step) => {
      const at = Math.min(step, end - 1);
      const isFound = step === end && report.status === "solved";
      const taken = replay.taken(at);
      board.show({
        state: isFound
          ? table.inspection.goal
          : taken === undefined
            ? table.inspection.start
            : replay.stateOf(taken),
        choices: [],
        moves: (isFound && report.moves) || [],
        hint: null,
        solved: false,
        watch: at > 0 && !isFound ? { recording, at } : null,
      });
    },
  );
  return holder;
}
