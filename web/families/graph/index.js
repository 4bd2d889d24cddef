// Graphs, as the shell sees them. They are studied in the Lab, and not played.

import words from "../../../locales/page-graph.json.js";
import { h } from "../../shell/dom.js";
import { showError } from "../../shell/jobs.js";
import { addWords, t } from "../../shell/language.js";
import { begin } from "../../shell/session.js";
import { button, openDialog } from "../../views/controls.js";
import { labelMiniature } from "../../views/miniature.js";
import { openEditor } from "./editor.js";
import { builtIn, fresh } from "./engine.js";
import { createMap } from "./map.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { Table } from "../../shell/types.js" */
/** @import { GraphInspection } from "./engine.js" */

addWords(words);

/** @param {Table<GraphInspection>} table */
async function chooseNew(table) {
  const graphs = await builtIn();
  if (document.querySelector("dialog[open]")) return;
  openDialog(t("graph.choose"), (close) => {
    /** @type {(title: string, about: string | null, choose: () => unknown) => HTMLElement} */
    const offer = (title, about, choose) =>
      button(
        [h("b", {}, title), h("span", { class: "quiet" }, about)],
        () => {
          close();
          choose();
        },
        { class: "graph-offer" },
      );
    return [
      offer(t("graph.own"), t("graph.about-own"), () => openEditor(table, true)),
      ...graphs.map(({ id, start, note }) => offer(t(`graph.title-${id}`), note, () => begin(fresh(start)))),
    ];
  });
}

/** The built-in graph after the one with this text, or else the first. @param {string} [text] */
async function following(text) {
  const graphs = await builtIn();
  const index = graphs.findIndex(({ name, other_name }) => text === name || text === other_name);
  return fresh(graphs[(index + 1) % graphs.length].start);
}

/** @type {Family<GraphInspection>} */
export const graph = {
  name: "graph",
  games: [{ id: "graph", algorithm: "astar", first: following }],
  algorithms: ["astar", "idastar", "bfs", "dfs", "iddfs", "dijkstra", "greedy", "bidirectional"],
  heuristics: () => ["h", "zero"],
  hasCosts: () => true,
  thumbnail: (_, state) => h("span", { class: "graph-end", title: state }, state),
  next: (game) => following(game.puzzle.text),
  chooseNew: (table) => chooseNew(table).catch(showError),
  edit: (table) => openEditor(table, false),
  settings: () => [],
  lab: { miniature: () => labelMiniature(2.4), createMap, canAudit: () => true, hasOwnOrder: true },
};
