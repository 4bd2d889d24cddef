// The engine in workers.

import { expect, test } from "./fixtures.js";
import { ENDLESS, HARDEST, ORDERED, tiles } from "./tiles.js";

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

test("building a table shows progress", async ({ game, page }) => {
  await game.open(tiles("13 14 15 7/11 12 9 5/6 0 2 1/4 8 10 3", ORDERED), {
    id: "fifteen",
    search: { heuristic: "pattern-database", algorithm: "idastar", depth: 1 },
  });
  // The status may change faster than a test can look.
  await game.status.evaluate((status) => {
    window.said = [];
    const note = () => window.said.push(status.textContent);
    new MutationObserver(note).observe(status, { characterData: true, subtree: true });
  });
  await game.press("m");
  await game.says("no solution within 1 move");
  expect(await page.evaluate(() => window.said.join())).toMatch(/Building a table, once only: \d+%/);
});
