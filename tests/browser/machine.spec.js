// Machine mode.

import { expect, test } from "./fixtures.js";
import { ENDLESS, HARDEST, SPIRAL, TEXTBOOK, tile } from "./tiles.js";

test("the 8-puzzle is searched with A* and Manhattan distance unless told otherwise", async ({ game }) => {
  await game.open();
  await game.click("Machine");
  await game.says("proved best");
  await expect(game.field("Algorithm").locator(":checked")).toHaveText("A*");
  await expect(game.field("Heuristic").locator(":checked")).toHaveText("Manhattan");
});

test("a solution is stepped through, jumped around in and auto-played", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  await game.click("Machine");
  await game.says("can be reached in 5 moves, proved best");
  await expect(page.locator(".callout strong")).toHaveText("6 down");
  await game.click("Step forward", "Step forward", "Step back");
  await game.shows("2 8 3/1 0 4/7 6 5");
  await page.locator(".move-list button").nth(3).click();
  await game.shows("1 2 3/0 8 4/7 6 5");
  await game.click("To the beginning");
  // Space is auto-play, even though a button was clicked last.
  await game.click("Step forward");
  await game.press("Space");
  await game.shows(SPIRAL);
  await game.says("Move 5 of 5");
});

test("auto-play keeps to its speed, and pauses", async ({ game, page }) => {
  await page.clock.install({ time: 0 });
  await game.open(TEXTBOOK);
  await game.click("Machine");
  await game.field("Speed").selectOption("0.5");
  await page.clock.pauseAt(3_600_000);
  await game.click("Auto-play");
  await page.clock.runFor(2500);
  await game.shows("2 8 3/1 0 4/7 6 5");
  await game.click("Pause");
  await page.clock.runFor(10_000);
  await game.click("Step forward");
  await game.says("Move 2 of 5");
});

test("the modes hand the game to each other", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.press("L");
  await game.click("Machine");
  await game.says("in 6 moves");
  await game.click("Solve from start");
  await game.says("in 5 moves");
  await game.click("Manual");
  await game.shows("2 8 3/1 6 4/0 7 5");
  await game.click("Machine", "Step forward", "Manual");
  await expect(game.moves).toHaveText("2");
  await game.press("U z m");
  await game.click("Step forward", "Manual");
  await expect(game.moves).toHaveText("3");
});

test("moving a tile takes over from the position shown, and a stray click does not", async ({ game }) => {
  await game.open(TEXTBOOK, { moves: ["L", "U"] });
  await game.click("Machine", "Solve from start");
  await game.says("in 5 moves");
  await tile(game, 2).click();
  await game.click("Step forward", "Step back");
  await tile(game, 5).click();
  await game.shows("2 8 3/1 6 4/7 5 0");
  await expect(game.moves).toHaveText("1");
});

test("the algorithm, heuristic and depth are the user's", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  await game.click("Machine");
  const work = page.getByText(/^Expanded/);
  await expect(work).toContainText("Expanded 5 ");
  await game.field("Heuristic").selectOption("misplaced");
  await expect(work).toContainText("Expanded 6 ");
  await game.field("Algorithm").selectOption("bfs");
  await expect(work).toContainText(/Expanded \d\d /);
  await expect(game.field("Heuristic")).toBeDisabled();
  await game.field("Search depth").fill("4");
  await game.press("Enter");
  await game.says("no solution within 4 moves");
  await game.field("Search depth").fill("5");
  await game.press("Enter");
  await game.says("reached in 5 moves");
});

test("the positions taken from OPEN go by on the board", async ({ game, page }) => {
  await game.open(TEXTBOOK, { search: { algorithm: "bfs" }, settings: { speed: 0.001 } });
  await game.click("Machine");
  await game.field("Watch the search").check();
  await game.says("took from OPEN");
  await expect(page.locator(".callout")).toContainText("Node 1: g = 0");
  await game.click("Step forward");
  await game.shows("2 8 3/1 6 4/0 7 5");
  await game.click("To the end");
  await game.says("reached in 5 moves");
  await game.shows(TEXTBOOK.text);
});

test("a long search shows progress, can be cancelled and holds up no move", async ({ game }) => {
  await game.open(HARDEST, ENDLESS);
  await game.click("Machine");
  await game.says(/Searching: [\d,]+ nodes so far/);
  await game.click("Cancel");
  await game.says("Cancelled");
  await game.click("Solve from here");
  await game.says("nodes so far");
  await tile(game, 12).click();
  await game.says("Move 1: 12 left.");
});
