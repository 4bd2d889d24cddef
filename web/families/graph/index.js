// Graphs, as the shell sees them. They are studied in the Lab, and not played.

import messages from "../../../locales/page-graph.json.js";
import { h } from "../../shell/dom.js";
import { showError } from "../../shell/jobs.js";
import { addMessages, t } from "../../shell/language.js";
import { startGame } from "../../shell/session.js";
import { button, openDialog } from "../../views/controls.js";
import { labelMiniature } from "../../views/miniature.js";
import { openEditor } from "./editor.js";
import { builtIn, setupFromText } from "./engine.js";
import { createMap } from "./map.js";
import { sizeForm } from "./size-form.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { Session } from "../../shell/types.js" */
/** @import { GraphInspection } from "./engine.js" */

addMessages(messages);

/** @param {Session<GraphInspection>} session */
async function chooseNew(session) {
  const graphs = await builtIn();
  if (document.querySelector("dialog[open]")) return;
  openDialog(t("graph.choose"), (close) => {
    /** @type {(title: string, about: string | null, choose: () => unknown) => HTMLElement} */
    const choiceButton = (title, about, choose) =>
      button(
        [h("b", {}, title), h("span", { class: "muted" }, about)],
        () => {
          close();
          choose();
        },
        { class: "graph-choice" },
      );
    return [
      choiceButton(t("graph.own"), t("graph.about-own"), () => openEditor(session, true)),
      ...graphs.map((level) => {
        const choose = () => startGame(setupFromText(level.start));
        const choice = choiceButton(t(`graph.title-${level.id}`), level.note, choose);
        return level.size ? h("div", { class: "sized-choice" }, choice, sizeForm(level, close)) : choice;
      }),
    ];
  });
}

/** The built-in graph after the one with this text, or else the first. @param {string} [text] */
async function nextBuiltIn(text) {
  const graphs = await builtIn();
  const index = graphs.findIndex(({ name, other_name }) => text === name || text === other_name);
  return setupFromText(graphs[(index + 1) % graphs.length].start);
}

/** @type {Family<GraphInspection>} */
export const graph = {
  name: "graph",
  games: [{ id: "graph", algorithm: "astar", first: nextBuiltIn }],
  algorithms: ["astar", "idastar", "bfs", "dfs", "iddfs", "dijkstra", "greedy", "bidirectional"],
  heuristics: ({ has_places }) => ["h", ...(has_places ? ["euclidean", "manhattan"] : []), "zero"],
  hasCosts: () => true,
  thumbnail: (_, state) => h("span", { class: "graph-end", title: state }, state),
  next: (game) => nextBuiltIn(game.puzzle.text),
  chooseNew: (session) => chooseNew(session).catch(showError),
  edit: (session) => openEditor(session, false),
  describeCategory: () => t("game.graph"),
  settings: () => [],
  lab: {
    miniature: () => labelMiniature(2.4),
    createMap,
    canAudit: () => true,
    hasOwnOrder: true,
    hasInfiniteH: true,
  },
};
