// The engine in workers.

import { expect, test } from "./fixtures.js";
import { ENDLESS, HARDEST, tiles } from "./tiles.js";

test("cancelling a search stops its worker", async ({ game, page }) => {
  await game.open(HARDEST, ENDLESS);
  await game.click("Machine");
  await game.says("nodes so far");
  await game.press("Escape");
  await game.says("Cancelled");
  // A worker that is still searching can run nothing else, so it would never answer or close.
  const answerOrClose = (worker) =>
    worker.evaluate(() => new Promise((resolve) => setTimeout(resolve))).catch(() => {});
  expect(page.workers().length).toBeGreaterThan(0);
  await Promise.all(page.workers().map(answerOrClose));
});

test("building a table shows progress, and can be cancelled", async ({ game }) => {
  // The tables for a 5x5 take many seconds on any machine.
  const board = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13";
  await game.open(tiles(board, "blank-first"), {
    id: "fifteen",
    search: { heuristic: "pattern-database", algorithm: "idastar" },
  });
  await game.press("m");
  await expect(game.status).toContainText(/Building a table, once only: \d+%/);
  await game.press("Escape");
  await game.says("Cancelled");
});
