// Mazes that the tests play, and ways to point at a canvas and read it.

import { boxOf, expect } from "./fixtures.js";

export const maze = (rows, from, to, diagonals = "never") => ({
  family: "maze",
  text: rows.join("\n"),
  from,
  to,
  diagonals,
});

/** Its one way is R R D D D D R R R R, past a junction at 3,5. */
export const SMALL = maze(
  ["#########", "#...#...#", "#.#.#.###", "#.#.#...#", "###.###.#", "#.......#", "#########"],
  "1,1",
  "7,5",
);

/** Straight across costs 10, and round the 9 by two diagonals 2.83. */
export const MARSH = maze([".9.", "..."], "0,0", "2,0", "clear");

export const field = (side, ...ends) => maze(Array(side).fill(".".repeat(side)), ...ends);

export const TAB = { id: "maze", category: "9x7 custom" };

/** The cells in view: left, top, right and bottom. */
export async function viewOf(view) {
  await expect(view).toHaveAttribute("data-view");
  // A change is drawn in the next frame.
  await view.evaluate(() => new Promise(requestAnimationFrame));
  return (await view.getAttribute("data-view")).split(" ").map(Number);
}

export const cellsAcross = (view) => viewOf(view).then(([left, , right]) => right - left);

/** Where on the screen a cell's middle is, while the whole maze fills the view. */
export async function pointOf(view, cell) {
  const [[, , columns, rows], { x, y, width, height }] = [await viewOf(view), await boxOf(view)];
  const [column, row] = cell.split(",").map(Number);
  return [x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * height) / rows];
}

/** Presses on the first cell, moves through the others, and lets go. */
export async function stroke(view, first, ...rest) {
  const { mouse } = view.page();
  await mouse.move(...(await pointOf(view, first)));
  await mouse.down();
  for (const cell of rest) await mouse.move(...(await pointOf(view, cell)));
  await mouse.up();
}

/** Waits for a cell to be drawn in one of the style sheet's colours, or nearer to that than to the others. */
export async function looks(view, cell, name, [across, down] = [0.5, 0.5]) {
  const [column, row] = cell.split(",").map(Number);
  const nearest = (element, [x, y, name]) => {
    const canvas = element.querySelector("canvas");
    const scale = canvas.width / element.dataset.view.split(" ")[2];
    const { data } = canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1);
    const distance = (colour) => {
      canvas.style.color = `var(--maze-${colour})`;
      const parts = getComputedStyle(canvas).color.match(/\d+/g);
      return Math.hypot(...parts.map((part, index) => part - data[index]));
    };
    return [name, "floor", "wall", "path", "goal", "open", "closed", "fog"].sort(
      (a, b) => distance(a) - distance(b),
    )[0];
  };
  await viewOf(view);
  await expect
    .poll(() => view.evaluate(nearest, [column + across, row + down, name]), `${cell} is ${name}`)
    .toBe(name);
}
