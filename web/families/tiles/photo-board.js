// Numbered tiles in a photo: how their reading is shown, corrected and judged.

import { svg } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { writeGrid } from "./drawing.js";
import { tileName } from "./editor-parts.js";
import { inspect, source } from "./engine.js";
import { ownSetup } from "./own.js";

/** @import { Correction, PhotoBoard } from "../../shell/family.js" */

/** The sides that the recogniser reads. */
const SIDES = [3, 4, 5, 6, 7, 8];

/** A label in the cell's corner, which leaves the picture's own number in view. @type {PhotoBoard["draw"]} */
const draw = ({ size, cells }) =>
  cells.map((tile, cell) => {
    // The labels of a large board are larger for their cells, so that they can still be read.
    const scale = Math.min(0.5, 0.17 + 0.045 * Math.max(size.width, size.height));
    const [x, y] = [cell % size.width, Math.floor(cell / size.width)];
    const width = tile > 9 ? 1.3 : 1;
    return svg(
      "g",
      { class: "tile-label", transform: `translate(${x + 0.03} ${y + 0.03}) scale(${scale / 20})` },
      svg("rect", { width: 20 * width, height: 18, rx: 4 }),
      tile === 0
        ? svg("rect", { class: "blank", x: 5.5, y: 4.5, width: 9, height: 9 })
        : svg("text", { x: 10 * width, y: 14.5 }, tile),
    );
  });

/** Puts a tile in a cell. Each appears once, so the cell that had it gets what this one had. @type {(tile: number) => Correction["apply"]} */
const placing = (tile) => (reading, cell) => {
  const cells = [...reading.cells];
  const other = cells.indexOf(tile);
  [cells[cell], cells[other]] = [tile, cells[cell]];
  const doubts = [...new Set([...reading.doubts, other])].filter((doubt) => doubt !== cell);
  // One cell alone cannot be wrong.
  return { cells, doubts: doubts.length > 1 ? doubts : [] };
};

/** @type {PhotoBoard["judge"]} */
async function judge({ size, cells }, signal) {
  const inspection = await inspect(source(writeGrid({ ...size, tiles: cells }), "ordered"), signal);
  const { start, goal, reachable, repairs } = inspection;
  if (reachable) return { text: t("tiles.photo-solvable"), setup: ownSetup(start, goal, false) };
  // Two misread tiles would do the same, so another goal is only offered.
  const repair = repairs.find((variant) => variant.start === start);
  const alternative = repair && { label: repair.label, setup: ownSetup(start, repair.goal, true) };
  return { text: t("tiles.photo-unsolvable"), alternative };
}

/** @returns {PhotoBoard[]} */
export const photoBoards = () => [
  {
    kind: "tiles",
    title: t("tiles.photo-kind"),
    help: t("tiles.photo-help"),
    sizes: SIDES.flatMap((width) => SIDES.map((height) => ({ width, height }))),
    draw,
    describe: ({ cells }, cell) => tileName(cells[cell]),
    cellsWith: (_, cell) => [cell],
    corrections: ({ width, height }) =>
      Array.from({ length: width * height }, (_, index) => {
        const tile = (index + 1) % (width * height);
        return { label: tileName(tile), apply: placing(tile) };
      }),
    judge,
  },
];
