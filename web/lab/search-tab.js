// The search, step by step.

import { h } from "../shell/dom.js";
import { nodeList } from "./list.js";
import { mapPane } from "./map.js";
import { nodePane } from "./node.js";
import { pseudocodePane } from "./pseudocode.js";
import { lab } from "./state.js";
import { stepPane } from "./step.js";
import { transport } from "./transport.js";
import { treePane } from "./tree/pane.js";

/** @import { Table } from "../shell/types.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Results } from "./state.js" */

/** @param {Replay} replay */
function listsNow(replay) {
  const { open, closed } = replay.lists(lab);
  const forward = open.filter((node) => !replay.isBackward(node));
  return { step: lab.step, beat: lab.beat, forward, backward: open.subarray(forward.length), closed };
}

/** @type {(table: Table, study: Results["study"]) => HTMLElement} */
export function searchTab(table, study) {
  const { replay, pseudocode } = study;
  const miniature = table.family.lab.miniature(table.inspection);
  const map = table.family.lab.createMap?.(table);
  let known = listsNow(replay);
  const lists = () => {
    if (lab.step !== known.step || lab.beat !== known.beat) known = listsNow(replay);
    return known;
  };
  return h(
    "div",
    { class: map ? "bench with-map" : "bench" },
    transport(replay),
    stepPane(table, replay, miniature),
    map && mapPane(table, replay, map),
    treePane(study, miniature),
    h(
      "div",
      { class: "lists" },
      nodeList("open", replay, miniature, () => lists().forward, replay.hasTwoHalves ? "forward" : undefined),
      replay.hasTwoHalves && nodeList("open", replay, miniature, () => lists().backward, "backward"),
      nodeList("closed", replay, miniature, () => lists().closed),
    ),
    h("div", { class: "side" }, pseudocodePane(pseudocode, replay), nodePane(table, replay)),
  );
}
