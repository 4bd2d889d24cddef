// Huarong Dao and other sliding blocks, as the shell sees them.

import messages from "../../../locales/page-blocks.json.js";
import { h } from "../../shell/dom.js";
import { addMessages, t } from "../../shell/language.js";
import { levelsByDistance } from "../../views/print.js";
import { Board } from "./board.js";
import { appearanceOf, picture } from "./drawing.js";
import { edit } from "./editor.js";
import { openGallery } from "./gallery.js";
import { readGrid } from "./grid.js";
import { lab } from "./lab.js";
import { daily, describeCategory, first, next } from "./levels.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { BlocksInspection } from "./engine.js" */

addMessages(messages);

/** @type {Family<BlocksInspection>} */
export const blocks = {
  name: "blocks",
  games: [{ id: "blocks", algorithm: "auto", first, daily }],
  algorithms: ["auto", "astar", "idastar", "bfs", "dfs", "iddfs", "dijkstra", "greedy", "bidirectional"],
  heuristics: () => ["blocking", "distance", "zero"],
  replaysCount: true,
  isCoached: true,
  hasHeader: true,
  createBoard: (session, play) => new Board(session, play),
  thumbnail: ({ inspection }, text) => picture(appearanceOf(inspection), readGrid(text)),
  next,
  chooseNew: openGallery,
  edit,
  describeCategory,
  settings: () => [h("p", { class: "muted for-keys" }, t("blocks.keys"))],
  homeworkLevels: () => levelsByDistance([10, 20, 40, 60, 80]),
  lab,
};
