// Pictures for the tests to give the page.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "./fixtures.js";
import { ROOT } from "./hosts.js";

export const photoFixture = (name) => readFileSync(join(ROOT, "tests", "fixtures", "photos", name));

/** A car park that takes 3 moves. */
export const CARS = photoFixture("cars.jpg");

export async function chooseInSolveMine(game, content) {
  await game.click("Solve mine");
  await game.upload("Choose a picture", content);
}

/** Waits for a board that can be solved. Which of its cells are in doubt depends on the networks' weights. */
export const isReadyToSolve = (game) => expect(game.button("Solve it")).toBeEnabled();

/** A white PNG with a maze 40 pixels from its corner. The even rows and columns are as thick as `wall`. */
export async function drawnMaze(page, rows, measures) {
  const draw = ([rows, { width, height, wall = 0, room = 0 }]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "black";
    const edge = (index) => 40 + Math.ceil(index / 2) * wall + Math.floor(index / 2) * room;
    for (const [y, row] of rows.entries())
      for (const [x, cell] of [...row].entries())
        if (cell === "#") pen.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
    return canvas.toDataURL().split(",")[1];
  };
  return Buffer.from(await page.evaluate(draw, [rows, measures]), "base64");
}
