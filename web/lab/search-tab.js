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
/** @import { Results } from "./state.js" */

/** @type {(table: Table, study: Results["study"]) => HTMLElement} */
export function searchTab(table, { replay, tree, pseudocode }) {
  const miniature = table.family.lab.miniature(table.inspection);
  const map = table.family.lab.createMap?.(table);
  let known = { step: lab.step, beat: lab.beat, ...replay.lists(lab) };
  const lists = () => {
    const { step, beat } = lab;
    if (step !== known.step || beat !== known.beat) known = { step, beat, ...replay.lists(lab) };
    return known;
  };
  return h(
    "div",
    { class: "bench" },
    transport(replay),
    stepPane(table, replay, miniature),
    map && mapPane(table, replay, map),
    treePane(replay, tree, miniature),
    h(
      "div",
      { class: "lists" },
      nodeList("open", replay, miniature, () => lists().open),
      nodeList("closed", replay, miniature, () => lists().closed),
    ),
    h("div", { class: "side" }, pseudocodePane(pseudocode, replay), nodePane(table, replay)),
  );
}
