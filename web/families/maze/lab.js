// What the Lab needs of mazes.

import { labelMiniature } from "../../views/miniature.js";
import { Board } from "./board.js";

/** @import { LabSupport } from "../../shell/family.js" */
/** @import { MazeInspection } from "./engine.js" */

/** @type {LabSupport<MazeInspection>} */
export const lab = {
  // A maze's state is a cell, which textbooks write as its coordinates.
  miniature: () => labelMiniature(2),
  createMap: (table) => new Board(table, () => {}, { alwaysShowsLegend: true }),
};
