// Playing by hand, with hints and a review.

import { expect, test } from "./fixtures.js";
import { ORDERED, SPIRAL, TEXTBOOK, tile, tiles } from "./tiles.js";

test("buttons and keys move the blank, or by a setting the tile", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("Move the blank up", "Move the blank left");
  await game.shows("2 8 3/0 1 4/7 6 5");
  await game.click("Move the blank down", "Move the blank right");
  await game.shows("2 8 3/7 1 4/6 0 5");
  await game.press("a w d s");
  await game.shows(TEXTBOOK.text);
  await game.says("Move 8: 6 up.");
  await game.click("Settings", "The tile", "Close");
  await game.press("D");
  await game.shows("2 8 3/1 0 4/7 6 5");
  await game.click("Move the blank up");
  await game.shows("2 0 3/1 8 4/7 6 5");
});

test("a click or a drag pushes a whole row, and a swipe moves a tile", async ({ game }) => {
  await game.open(tiles("1 2 3/4 5 6/7 8 0", "0 1 2/3 4 5/6 7 8"));
  await tile(game, 7).click();
  await game.shows("1 2 3/4 5 6/0 7 8");
  await expect(game.moves).toHaveText("2");
  await game.drag(tile(game, 1), 0, 0.15);
  await game.drag(tile(game, 8), -0.7, 0);
  await game.shows("1 2 3/4 5 6/7 8 0");
  await game.drag(tile(game, 1), 0, 0.7);
  await game.shows("1 2 3/4 5 0/7 8 6");
  await expect(game.moves).toHaveText("5");
});

test("undo, redo, restart and the timer", async ({ game, page }) => {
  await page.clock.install();
  await game.open(TEXTBOOK);
  const time = page.locator(".counters .time dd");
  await page.clock.fastForward("05:00");
  await game.press("U U");
  await expect(game.moves).toHaveText("2");
  await page.clock.fastForward("02:00");
  await expect(time).toHaveText(/^2:/);
  await game.click("Undo");
  await game.shows("2 8 3/1 0 4/7 6 5");
  await game.click("Redo");
  await game.shows("2 0 3/1 8 4/7 6 5");
  await game.click("Restart");
  await game.shows(TEXTBOOK.text);
  await expect(game.moves).toHaveText("0");
  await expect(time).toHaveText("0:00");
});

test("fast typing loses no key, and a key too many does not spoil the win", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  await page.evaluate(() => {
    for (const key of `${"ad".repeat(20)}wwasdd`) dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await expect(game.win).toContainText("45 moves");
  await expect(game.win).toContainText("The best possible is 5.");
  await game.shows(SPIRAL);
  await expect(game.board.locator(".movable")).toHaveCount(0);
  await game.click("Next puzzle");
  await expect(game.moves).toHaveText("0");
  await expect(game.win).toBeHidden();
});

test("hints lead to the goal, and a helped game sets no record", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("Hint");
  await expect(game.status).toHaveText("Best move: 6 down. Press ↑: the arrows move the blank.");
  for (let left = 5; left > 0; left--) {
    await game.click("Moves left");
    await game.says(`Exactly ${left} move`);
    await game.board.locator(".tile:has(.icon)").click();
  }
  await expect(game.win).toContainText("No one can do better.");
  await expect(game.win).toContainText("set no record");
});

test("a hint on a 4x4 is exact", async ({ game }) => {
  await game.open(tiles("5 1 2 3/9 6 7 4/13 10 11 8/0 14 15 12", ORDERED), { id: "fifteen" });
  await game.click("Moves left");
  await game.says("Best move: 13 down. Exactly 9 moves to go.");
});

test("a review marks the wasted move, and goes back to it", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.press("U R L U L D R");
  await game.win.getByRole("button", { name: "Review" }).click();
  await expect(game.dialog).toContainText("You made 7 moves, and 1 of them was wasted.");
  await expect(game.dialog).toContainText("Move 2: you played 4 left; better was 8 down.");
  await expect(game.dialog).not.toContainText("not exact");
  await expect(game.dialog.getByRole("list", { name: "Optimum: 5" }).getByRole("listitem")).toHaveCount(5);
  await expect(game.dialog.locator(".distances circle")).toHaveCount(1);
  await game.click("Try again from here");
  await game.shows("2 8 3/1 0 4/7 6 5");
  await expect(game.moves).toHaveText("1");
});
