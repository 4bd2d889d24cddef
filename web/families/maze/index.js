// Mazes, as the shell sees them.

import messages from "../../../locales/page-maze.json.js";
import { h, svg } from "../../shell/dom.js";
import { addMessages, t } from "../../shell/language.js";
import { play } from "../../shell/manual.js";
import { changeSettings, state } from "../../shell/store.js";
import { checkbox, iconButton } from "../../views/controls.js";
import { labelMiniature } from "../../views/miniature.js";
import { Board, directionName } from "./board.js";
import { edit, enterOwn, photoEditor } from "./editor.js";
import { DIAGONALS, gridOf } from "./grid.js";
import { choiceInDirection } from "./move-input.js";
import { chooseNew, DEFAULT_RECIPE, daily, describeCategory, recipeOf, setupFromRecipe } from "./recipes.js";
import { thumbnail } from "./thumbnail.js";

/** @import { Family, LabSupport } from "../../shell/family.js" */
/** @import { MazeInspection } from "./engine.js" */

/** @type {LabSupport<MazeInspection>} */
const lab = {
  // A maze's state is a cell, which textbooks write as its coordinates.
  miniature: () => labelMiniature(2),
  createMap: (session) => new Board(session, () => {}, { alwaysShowsLegend: true }),
  listsPaths: true,
};

addMessages(messages);

const DIFFICULTIES = /** @type {const} */ (["easy", "medium", "hard", "expert"]);

/** @param {(typeof DIAGONALS)[number]} move */
const diagonalButton = (move) =>
  iconButton(
    move,
    t("maze.pad", { way: directionName(move) }),
    () => play((choices) => choiceInDirection(choices, move, false)),
    { class: move },
  );

const emblem = () =>
  svg(
    "svg",
    { class: "maze-emblem", viewBox: "-.3 -.3 5.6 5.6" },
    svg("path", { d: "M1 0h4v5M0 0v5h4M0 1h2v1M3 0v3h1M4 1v1h1M1 2v2h1M2 3h1M3 5V4h2" }),
  );

/** @type {Family<MazeInspection>} */
export const maze = {
  name: "maze",
  games: [{ id: "maze", algorithm: "astar", first: () => setupFromRecipe(DEFAULT_RECIPE), daily }],
  algorithms: [
    "auto",
    "astar",
    "jps",
    "idastar",
    "bfs",
    "dfs",
    "iddfs",
    "dijkstra",
    "greedy",
    "bidirectional",
  ],
  heuristics: ({ diagonals }) => [
    ...(diagonals === "never" ? ["manhattan", "octile"] : ["octile", "manhattan"]),
    ...["euclidean", "chebyshev", "zero"],
  ],
  replaysCount: false,
  followsRuns: true,
  hasCosts: (inspection) => inspection.diagonals !== "never" || gridOf(inspection).hasTerrain,
  createBoard: (session, play) => new Board(session, play),
  padButtons: ({ diagonals }) => (diagonals === "never" ? [] : DIAGONALS.map(diagonalButton)),
  arrowOf: ({ path }) => DIAGONALS.find((move) => move === path.join("")) ?? path[0],
  thumbnail,
  next: (game, inspection) => setupFromRecipe(recipeOf(game, inspection)),
  chooseNew,
  ownPuzzles: () => [{ title: t("game.maze"), picture: emblem(), enter: enterOwn }],
  photoEditor,
  homeworkLevels: () =>
    DIFFICULTIES.map((difficulty) => ({ label: t(`maze.pencil-${difficulty}`), recipe: { difficulty } })),
  edit,
  describeCategory,
  settings: () => [
    checkbox(
      t("maze.runs"),
      () => state.saved.settings.runs === true,
      (runs) => changeSettings({ runs }),
    ),
    h("p", { class: "muted for-keys" }, t("maze.keys")),
  ],
  lab,
};
