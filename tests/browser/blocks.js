// Layouts that the tests play, and ways to handle their pieces.

import { boxOf, expect } from "./fixtures.js";

export const blocks = (text, goal, lanes = false) => ({ family: "blocks", text, goal, lanes });

/** The options for `game.open` that put a layout in its own tab. */
export const IN_TAB = { id: "blocks", category: "custom", search: { algorithm: "auto" } };

export const OPENING = "BAAC/BAAC/DEEF/DGHF/I..J";
export const CLASSIC = blocks(OPENING, "..../..../..../.AA./.AA.");

/** One of the 81-move ways out of 横刀立马. */
export const SOLUTION = `G:D J:L F:D E:R D:R I:U G:L D:D E:LL H:UR J:UU D:R I:RD E:D J:LL H:LL F:U D:U I:RR
  G:RR E:D H:DL D:L F:L C:DD A:R B:R J:UU H:UU D:L B:DD A:L C:UU F:R G:UU I:LU E:RR D:D
  B:D G:LL A:D J:RR H:UR G:UU D:UU B:L I:LD A:D J:DL C:L F:UU A:R J:D H:D G:R D:U B:U
  I:L J:DD A:L F:DD C:R H:R G:R D:R B:UU A:L H:DD G:DD C:L F:UU H:RU E:U J:RR I:RR A:D
  G:LL H:LL E:U I:UR A:R`.split(/\s+/);

const STEPS = { L: [-1, 0], U: [0, -1], R: [1, 0], D: [0, 1] };

export const piece = (game, label) => game.board.locator(`[data-piece="${label}"]`);

/** Maps a cell of the board or the canvas to the pixel at its middle. */
export async function cellsOf(board) {
  await board.scrollIntoViewIfNeeded();
  const { x, y, width } = await boxOf(board);
  const size = width / (await board.evaluate(({ style }) => style.getPropertyValue("--columns")));
  return ([column, row]) => [x + (column + 0.5) * size, y + (row + 0.5) * size];
}

/** Presses on the first of the cells and moves through the rest, without letting go. */
export async function hold(board, first, ...rest) {
  const [{ mouse }, pixel] = [board.page(), await cellsOf(board)];
  await mouse.move(...pixel(first));
  await mouse.down();
  for (const cell of rest) await mouse.move(...pixel(cell));
}

export async function stroke(board, ...cells) {
  await hold(board, ...cells);
  await board.page().mouse.up();
}

/** Drags a move such as `G:DL`, and waits for the board to change. */
export async function dragMove(game, move) {
  const [label, path] = move.split(":");
  const before = await game.board.getAttribute("data-state");
  const rows = before.split("/");
  const row = rows.findIndex((cells) => cells.includes(label));
  const cells = [[rows[row].indexOf(label), row]];
  for (const way of path) cells.push(cells.at(-1).map((at, axis) => at + STEPS[way][axis]));
  await stroke(game.board, ...cells);
  await expect(game.board).not.toHaveAttribute("data-state", before);
}

/** Where a piece is drawn, in cells. */
export async function drawnAt(game, label) {
  const [{ x, y }, pixel] = [await boxOf(piece(game, label)), await cellsOf(game.board)];
  const [[left, top], [next]] = [pixel([-0.5, -0.5]), pixel([0.5, 0])];
  return [x - left, y - top].map((length) => Math.round((10 * length) / (next - left)) / 10 + 0);
}
