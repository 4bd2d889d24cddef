// What the Lab needs of mazes.

import { CARVING, chooseLetters, WOOD } from "../../views/miniature.js";
import { Board } from "./board.js";

/** @import { LabSupport, Miniature } from "../../shell/family.js" */
/** @import { MazeInspection } from "./engine.js" */

/** @type {Miniature} A maze's state is a cell, which textbooks write as its coordinates. */
const coordinates = {
  ratio: 2,
  paint(pen, state, width) {
    pen.fillStyle = WOOD;
    pen.fillRect(0, 0, width, width / 2);
    pen.fillStyle = CARVING;
    if (chooseLetters(pen, width * 0.26)) pen.fillText(state, width / 2, width * 0.265, width * 0.92);
  },
};

/** @type {LabSupport<MazeInspection>} */
export const lab = {
  miniature: () => coordinates,
  createMap: (table) => new Board(table, () => {}, { alwaysShowsLegend: true }),
};
