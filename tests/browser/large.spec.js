import { expect, test } from "./fixtures.js";

const FIVE = {
  family: "tiles",
  text: "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13",
  goal: "blank-first",
};
const KEYS = { left: "R", right: "L", up: "D", down: "U" };

test("hints on a 5x5 say that they are not proved, and each brings the goal nearer", async ({ game }) => {
  await game.open(FIVE, { id: "fifteen" });
  const left = [];
  for (let hint = 0; hint < 6; hint += 1) {
    await game.click("Moves left");
    await game.says("not proved best");
    const [, way, count] = (await game.status.textContent()).match(/\d+ (\w+)\. At most (\d+)/);
    left.push(Number(count) + hint);
    await game.press(KEYS[way]);
    await game.says(`Move ${hint + 1}:`);
  }
  expect(new Set(left).size).toBe(1);
  await game.click("Review");
  await expect(game.dialog).toContainText("none of them is proved to be wasted");
});

test("the Machine solves a shuffled 12x12", async ({ game, page }) => {
  await game.open(FIVE, { id: "fifteen", search: { algorithm: "auto" } });
  await game.click("New game");
  await game.dialog.getByLabel("Columns").selectOption("12");
  await game.dialog.getByLabel("Rows").selectOption("12");
  await game.dialog.getByRole("button", { name: "Shuffle" }).click();
  await expect(game.board.locator(".tile")).toHaveCount(143);
  await game.click("Machine");
  await game.says("not proved best");
  await game.click("To the end");
  await expect(page.locator(".hero .tile.home")).toHaveCount(143);
});
