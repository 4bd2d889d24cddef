// Corrections to the pieces that were read from a photo. A cell holds its piece's number, or 0 if it is empty.

import { boxOf, pointOf } from "./grid.js";

/** @import { Sighting, Size } from "../../engine/types.js" */
/** @typedef {Pick<Sighting, "size" | "cells" | "doubts">} Reading */

export const VACANT = 0;
/** The number of the piece that must get out. */
export const HERO = 1;

/** @type {(cells: number[], piece: number) => number[]} */
export const cellsOf = (cells, piece) => cells.flatMap((other, cell) => (other === piece ? [cell] : []));

/** @type {(reading: Pick<Reading, "size" | "cells">, piece: number) => ReturnType<typeof boxOf>} */
export const boxOfPiece = ({ size, cells }, piece) =>
  boxOf(cellsOf(cells, piece).map((cell) => pointOf(cell, size.width)));

/** @type {(cells: number[]) => number[]} */
export const piecesIn = (cells) => [...new Set(cells)].filter((piece) => piece !== VACANT);

/** @param {number[]} cells */
function unusedNumber(cells) {
  let piece = HERO + 1;
  while (cells.includes(piece)) piece++;
  return piece;
}

/**
 * Gives some cells to a piece, or empties them. What is left of a piece that was cut stays if it has one of the
 * `shapes`. Otherwise it is emptied, and put in doubt.
 * @type {(reading: Reading, covered: number[], piece: number, shapes: Size[]) => Omit<Reading, "size">}
 */
function overwrite({ size, cells: before, doubts }, covered, piece, shapes) {
  const cells = before.map((old, cell) => (covered.includes(cell) ? piece : old));
  /** @param {number} cut */
  const isWhole = (cut) => {
    const { width, height } = boxOfPiece({ size, cells }, cut);
    const isRectangle = cellsOf(cells, cut).length === width * height;
    return isRectangle && shapes.some((shape) => shape.width === width && shape.height === height);
  };
  const emptied = piecesIn(cells).flatMap((other) => (isWhole(other) ? [] : cellsOf(cells, other)));
  for (const cell of emptied) cells[cell] = VACANT;
  return { cells, doubts: [...new Set([...doubts, ...emptied])].filter((cell) => !covered.includes(cell)) };
}

/** @type {(reading: Reading, cell: number, shapes: Size[]) => Omit<Reading, "size">} */
export const withEmptyCell = (reading, cell, shapes) => overwrite(reading, [cell], VACANT, shapes);

/**
 * Puts down a piece whose top left is at the cell, or as near as the board's edge allows.
 * @type {(reading: Reading, cell: number, shape: Size, shapes: Size[]) => Omit<Reading, "size">}
 */
export function withPiece(reading, cell, shape, shapes) {
  const { size, cells } = reading;
  const [x, y] = pointOf(cell, size.width);
  const [left, top] = [Math.min(x, size.width - shape.width), Math.min(y, size.height - shape.height)];
  const covered = Array.from({ length: shape.width * shape.height }, (_, part) => {
    const [across, down] = pointOf(part, shape.width);
    return (top + down) * size.width + left + across;
  });
  // The red car stays red when it is made longer.
  const heroCells = cellsOf(cells, HERO);
  const takesHero = heroCells.length > 0 && heroCells.every((part) => covered.includes(part));
  return overwrite(reading, covered, takesHero ? HERO : unusedNumber(cells), shapes);
}

/** Makes the piece at a cell the one that must get out. @type {(reading: Reading, cell: number) => Omit<Reading, "size">} */
export function withHero({ cells, doubts }, cell) {
  const chosen = cells[cell];
  if (chosen === VACANT) return { cells, doubts };
  const exchanged = { [HERO]: chosen, [chosen]: HERO };
  const renumbered = cells.map((piece) => exchanged[piece] ?? piece);
  return { cells: renumbered, doubts: doubts.filter((doubt) => renumbered[doubt] !== HERO) };
}
