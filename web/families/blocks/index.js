// Huarong Dao, car parks and other sliding blocks, as the shell sees them.

import messages from "../../../locales/page-blocks.json.js";
import { h } from "../../shell/dom.js";
import { addMessages, t } from "../../shell/language.js";
import { SHARED } from "../../shell/session.js";
import { levelsByDistance } from "../../views/print.js";
import { Board } from "./board.js";
import { chooseCarPark } from "./car-parks.js";
import { appearanceOf, picture } from "./drawing.js";
import { edit } from "./editor.js";
import { openGallery } from "./gallery.js";
import { readGrid } from "./grid.js";
import { lab } from "./lab.js";
import {
  daily,
  dailyCarPark,
  describeCategory,
  first,
  generateCarPark,
  LESSON,
  next,
  PARK_DISTANCES,
  PARK_SIZE,
} from "./levels.js";
import { ownPuzzles } from "./own.js";
import { photoBoards } from "./photo-board.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { BlocksInspection } from "./engine.js" */

addMessages(messages);

/** @type {Family<BlocksInspection>} */
export const blocks = {
  name: "blocks",
  games: [
    { id: "blocks", algorithm: "auto", first, daily },
    {
      id: "cars",
      algorithm: "auto",
      first: () => generateCarPark(PARK_DISTANCES.easy),
      daily: dailyCarPark,
      accepts: (puzzle) => "lanes" in puzzle && puzzle.lanes === true,
    },
  ],
  algorithms: ["auto", "astar", "idastar", "bfs", "dfs", "iddfs", "dijkstra", "greedy", "bidirectional"],
  heuristics: () => ["blocking", "distance", "zero"],
  replaysCount: true,
  isCoached: true,
  hasHeader: true,
  createBoard: (session, play) => new Board(session, play),
  thumbnail: ({ inspection }, text) => picture(appearanceOf(inspection), readGrid(text)),
  next,
  chooseNew(session) {
    const isCarPark = session.id === SHARED ? session.inspection.lanes : session.id === "cars";
    return isCarPark ? chooseCarPark(session) : openGallery(session);
  },
  ownPuzzles,
  photoBoards,
  lessons: () => [{ title: t("blocks.lesson"), about: t("blocks.about-lesson"), setup: LESSON }],
  edit,
  describeCategory,
  settings: () => [h("p", { class: "muted for-keys" }, t("blocks.keys"))],
  homeworkLevels: ({ lanes }) =>
    lanes ? levelsByDistance([5, 10, 15, 20], { size: PARK_SIZE }) : levelsByDistance([10, 20, 40, 60, 80]),
  lab,
};
