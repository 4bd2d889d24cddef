// Solves the Huarong Dao layouts on standard input with the package `klotski`, and prints the seconds that it took.
// It prints nothing if the package is not installed.

import { readFileSync } from "node:fs";

const WIDTH = 4;

/**
 * Each piece's rows and columns, and its top left cell. The one that must escape comes first.
 * @param {string} puzzle
 */
function blocksOf(puzzle) {
  const cells = [...puzzle.split(" -> ")[0].replaceAll("/", "")];
  /** @type {(cell: number) => number[]} */
  const place = (cell) => [Math.floor(cell / WIDTH), cell % WIDTH];
  const blocks = [...new Set(cells)]
    .filter((label) => label !== ".")
    .map((label) => {
      const [top, left] = place(cells.indexOf(label));
      const [bottom, right] = place(cells.lastIndexOf(label));
      return { shape: [bottom - top + 1, right - left + 1], position: [top, left] };
    });
  return blocks.sort((a, b) => b.shape[0] * b.shape[1] - a.shape[0] * a.shape[1]);
}

const klotski = await import("klotski").catch(() => null);
if (klotski) {
  const layouts = readFileSync(0, "utf8").trim().split("\n").map(blocksOf);
  const began = performance.now();
  for (const blocks of layouts)
    new klotski.default().solve({ blocks, boardSize: [5, WIDTH], escapePoint: [3, 1] });
  console.log((performance.now() - began) / 1000);
}
