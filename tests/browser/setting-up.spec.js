// The three boards, and the ways of setting the start and the goal.

import { expect, test } from "./fixtures.js";
import { ORDERED, SPIRAL, TEXTBOOK } from "./tiles.js";

const end = (game, part) => game.page.locator(`.end.${part} [role=img]`);

test("a newcomer is playing at once, and each tab has its game", async ({ game }) => {
  await game.open();
  await game.says("Slide the tiles");
  await expect(end(game, "goal")).toHaveAccessibleName(SPIRAL);
  const start = await end(game, "start").getAttribute("aria-label");
  expect(start).not.toBe(SPIRAL);
  await game.shows(start);
  await game.board.locator(".movable").first().click();
  await expect(game.moves).not.toHaveText("0");
  const played = await game.board.getAttribute("data-state");
  await game.click("15-puzzle");
  await expect(end(game, "goal")).toHaveAccessibleName(ORDERED);
  await game.click("8-puzzle");
  await game.shows(played);
});

test("tiles are tapped in and swapped", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("Set the start", "Tap them in");
  await expect(game.button("Use this puzzle")).toBeDisabled();
  for (const name of ["1", "2", "3", "Blank", "8", "4", "7", "6"])
    await game.dialog.locator(".keypad").getByRole("button", { name }).click();
  await expect(game.field("Type or paste")).toHaveValue("1 2 3\n0 8 4\n7 6 5");
  await game.click("Goal", "4", "Blank");
  await expect(game.field("Type or paste")).toHaveValue("1 2 3\n8 4 0\n7 6 5");
  await game.click("Use this puzzle");
  await game.shows("1 2 3/0 8 4/7 6 5");
  await expect(end(game, "goal")).toHaveAccessibleName("1 2 3/8 4 0/7 6 5");
});

test("typed boards are read in any form, and mistakes show as they are typed", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("Set the start");
  const box = game.field("Type or paste");
  await box.fill("1 2 3 4 5 5 7 8 0");
  await expect(game.dialog.locator(".warning")).toContainText("5");
  await expect(game.button("Use this puzzle")).toBeDisabled();
  await box.fill("[[1,2,3,4],[5,6,7,8],[9,10,11,12],[13,14,0,15]]");
  await game.click("Use this puzzle");
  await game.shows("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
  await game.click("Set the start");
  await box.fill("283104765 -> 123804765");
  await game.click("Use this puzzle");
  await game.shows("2 8 3/1 0 4/7 6 5");
  await expect(end(game, "goal")).toHaveAccessibleName(SPIRAL);
});

test("an unreachable goal is explained and repaired", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("Set the goal", "In order");
  await expect(game.dialog).toContainText("start 11, goal 0");
  await game.click("Use this puzzle");
  await game.says("cannot be reached");
  await game.click("Machine");
  await game.says("Unsolvable");
  await game.click("Why? Repair it", "Swap 7 and 8", "Use this puzzle");
  await game.shows("2 7 3/1 6 4/8 0 5");
  await game.click("Machine");
  await game.says("can be reached in");
});

test("a shuffle has the chosen size and difficulty", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("New game");
  await game.field("Rows").selectOption("2");
  await game.click("Easy");
  await expect(game.dialog).toContainText("Exactly 5 moves");
  await game.click("Shuffle");
  await expect(end(game, "goal")).toHaveAccessibleName("1 2 3/4 5 0");
  await game.click("Moves left");
  await game.says("Exactly 5 moves to go");
  await game.click("Set the start", "Hard");
  await expect(game.field("Type or paste")).not.toHaveValue(
    (await game.board.getAttribute("data-state")).replace("/", "\n"),
  );
  await game.click("Use this puzzle");
  await game.says("Slide the tiles");
  await game.click("Moves left");
  await game.says("Exactly 16 moves to go");
});
