// Numbered tiles, as the shell sees them.

import messages from "../../../locales/page-tiles.json.js";
import { addMessages, t } from "../../shell/language.js";
import { changeSettings, state } from "../../shell/store.js";
import { checkbox } from "../../views/controls.js";
import { OPPOSITE } from "../../views/gestures.js";
import { levelsByDistance } from "../../views/print.js";
import { settingField, settingSwitch } from "../../views/settings.js";
import { createBoard } from "./board.js";
import { picture, readGrid } from "./drawing.js";
import { edit } from "./editor.js";
import { lab } from "./lab.js";
import { FIRST_LESSON } from "./lesson.js";
import { ownPuzzles } from "./own.js";
import { photoBoards } from "./photo-board.js";
import { anyBoard, chooseNew, daily, hasTables, LEVELS, levelOf, shuffle } from "./shuffle.js";
import { countPushes, rowSplits } from "./speedsolving.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { TilesInspection } from "./engine.js" */

addMessages(messages);

/** @type {Family<TilesInspection>} */
export const tiles = {
  name: "tiles",
  games: [
    {
      id: "eight",
      algorithm: "astar",
      first: () => shuffle(anyBoard(3, 3), "spiral", "medium"),
      daily: daily(3, 18),
    },
    {
      id: "fifteen",
      algorithm: "auto",
      first: () => shuffle(anyBoard(4, 4), "ordered", "random"),
      daily: daily(4, 30),
      accepts: ({ text }) => readGrid(text ?? "").tiles.length > 9,
    },
  ],
  algorithms: ["auto", "astar", "idastar", "bfs", "dfs", "iddfs", "dijkstra", "greedy", "bidirectional"],
  heuristics({ goal }) {
    const { width, height } = readGrid(goal);
    const tables = hasTables(width, height) ? ["walking-distance", "pattern-database"] : [];
    const ring = width === 3 && height === 3 ? ["sequence", "nilsson"] : [];
    return ["manhattan", "misplaced", "euclidean", "gaschnig", "linear-conflict", ...tables, ...ring, "zero"];
  },
  needsTunedSolver: ({ goal }) => readGrid(goal).tiles.length > 9,
  arrowToPress: ({ path: [direction] }, by) =>
    by === "key" && state.saved.settings.keysMove === "tile" ? direction : OPPOSITE[direction],
  replaysCount: false,
  createBoard,
  isCoached: true,
  countPushes,
  splits: ({ start, goal }, played) =>
    rowSplits(readGrid(start), readGrid(goal), played).map(({ rows, moves }) => ({
      name: t("tiles.row", { number: rows.map((row) => row + 1).join(" + ") }),
      moves,
    })),
  thumbnail: ({ inspection }, text) => picture(text, inspection.goal),
  next: async ({ category, goalChosen }, { goal }) => ({
    ...(await shuffle(goal, goal, levelOf(category))),
    goalChosen,
  }),
  chooseNew,
  ownPuzzles,
  photoBoards,
  lessons: () => [{ title: t("tiles.lesson"), about: t("tiles.about-lesson"), setup: FIRST_LESSON }],
  homeworkLevels: () => levelsByDistance([6, 8, 10, 12, 16, 20]),
  edit,
  describeCategory(category) {
    if (category === "lesson") return t("tiles.lesson");
    const [size, level] = category.split(" ");
    return `${size.replace("x", "×")} ${t(`tiles.level-${LEVELS.includes(level) ? level : "custom"}`)}`;
  },
  settings: () => [
    settingField("keysMove", ["blank", "tile"], "tiles"),
    checkbox(
      t("tiles.colours"),
      () => state.saved.settings.colours,
      (colours) => changeSettings({ colours }),
    ),
    settingSwitch("hover", false),
    settingSwitch("pushes", false),
  ],
  lab,
};
