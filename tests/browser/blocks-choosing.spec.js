import { blocks, CLASSIC, IN_TAB, stroke } from "./blocks.js";
import { expect, test } from "./fixtures.js";
import { TEXTBOOK } from "./tiles.js";

async function openEditor(game, puzzle = CLASSIC) {
  await game.open(puzzle, IN_TAB);
  await game.click("Set the start");
  return {
    canvas: game.dialog.locator(".editor-canvas"),
    verdict: game.dialog.getByRole("status"),
    box: game.dialog.getByRole("textbox"),
  };
}

test("the gallery runs from easy to hard, and one level leads to the next", async ({ game, page }) => {
  await game.open(CLASSIC, IN_TAB);
  await game.click("Layouts");
  await expect(game.dialog.getByRole("listitem")).toHaveCount(50);
  const labels = await game.dialog.locator(".par").allTextContents();
  expect(labels.pop()).toBe("Unsolvable");
  const pars = labels.map((label) => Number(label.replace("Par ", "")));
  expect(pars).toEqual(pars.toSorted((a, b) => a - b));
  await game.click(/比翼横空/);
  await game.shows("BBAA/CCAA/DDEE/F.GH/I.JH");
  await game.press("n");
  await expect(page.locator(".board-header")).toContainText(/捷足先登.*Par 32/);
});

test("走投无路 says that it has no way out", async ({ game }) => {
  await game.open(CLASSIC, IN_TAB);
  await game.click("Layouts", /走投无路/);
  await game.says("cannot be reached");
});

test("a fresh layout takes the moves asked for", async ({ game, page }) => {
  await game.open(CLASSIC, IN_TAB);
  await game.click("New game");
  await game.field(/A new layout/).fill("12");
  await game.click("Make one");
  await expect(page.locator(".board-header")).toContainText(/Random, 12 moves.*Par 12/);
});

test("the editor judges each change, and undoes it", async ({ game }) => {
  const { canvas, verdict, box } = await openEditor(game);
  await expect(verdict).toContainText("Solvable in 81 moves");
  await game.click("Wall");
  await stroke(canvas, [1, 4]);
  await expect(box).toHaveValue("BAAC\nBAAC\nDEEF\nDGHF\nI#.J");
  await game.dialog.getByRole("button", { name: "Undo" }).click();
  await game.click("Lying piece");
  await stroke(canvas, [2, 4]);
  await expect(box).toHaveValue(/IKKJ$/);
  await expect(verdict).toContainText("Unsolvable");
});

test("the editor counts the positions, and offers the hardest start", async ({ game }) => {
  const { verdict } = await openEditor(game);
  await expect(game.dialog).toContainText(/Positions: 25,?955\. The hardest is at distance 93/);
  await game.click("Make it the hardest start");
  await expect(verdict).toContainText("Solvable in 93 moves");
  await expect(game.button("Make it the hardest start")).toBeDisabled();
  await game.dialog.getByRole("button", { name: "Undo" }).click();
  await expect(verdict).toContainText("Solvable in 81 moves");
});

test("a puzzle can be drawn from nothing", async ({ game }) => {
  const { canvas, verdict } = await openEditor(game);
  await game.click("Clear");
  await expect(game.button("Use this puzzle")).toBeDisabled();
  await game.field(/^Rows/).selectOption("3");
  await game.click("Draw");
  await stroke(canvas, [0, 0], [0, 1], [1, 1]);
  await game.click("Wall");
  await stroke(canvas, [3, 0]);
  await expect(verdict).toContainText("There is no goal yet");
  await game.click("Goal", "A");
  await stroke(canvas, [2, 1]);
  await expect(verdict).toContainText("Solvable in 1 move,");
  await game.click("Use this puzzle");
  await game.shows("A..#/AA../....");
  await stroke(game.board, [0, 0], [2, 1]);
  await expect(game.win).toBeVisible();
});

test("the editor works by keys alone", async ({ game }) => {
  const { canvas, box } = await openEditor(game, blocks("A../...", ".../..A"));
  await canvas.getByRole("button", { name: "Row 1, column 1: A" }).focus();
  await game.press("Shift+ArrowRight");
  await expect(box).toHaveValue(".A.\n...");
  await game.click("Single piece");
  await canvas.locator("[tabindex='0']").focus();
  await game.press("D Enter");
  await expect(box).toHaveValue(".A.\n.B.");
});

test("the goal may ask for any piece of a shape", async ({ game }) => {
  const { canvas, verdict } = await openEditor(game, blocks("AB../####", "...A/...."));
  await expect(verdict).toContainText("Unsolvable");
  await game.click("Goal", "Clear", "A");
  await game.field("Any piece of that shape will do").check();
  await stroke(canvas, [3, 0]);
  await expect(verdict).toContainText("Solvable in 1 move,");
});

test("typed names, codes and grids are read, and faults are named", async ({ game }) => {
  const { verdict, box } = await openEditor(game);
  await box.fill("pennant");
  await expect(verdict).toContainText("Solvable in 59 moves");
  await box.fill("1ADEF8000");
  await expect(verdict).toContainText("Solvable in 70 moves");
  await box.fill("Q.Q\n...");
  await expect(verdict).toContainText("Q");
  await expect(game.button("Use this puzzle")).toBeDisabled();
  await box.fill("PQ.\n...");
  await expect(verdict).toContainText("There is no goal yet");
  await game.click("Goal");
  await box.fill("QP.\n...");
  await expect(verdict).toContainText("Solvable in 3 moves");
});

test("the editor admits that it does not know yet", async ({ game }) => {
  const { verdict, box } = await openEditor(game);
  await box.fill("ABCDE/FGHIJ/KLMNO/PQRS. -> SRQPO/NMLKJ/IHGFE/DCBA.");
  await expect(verdict).toContainText("Not known yet");
  await expect(game.button("Use this puzzle")).toBeEnabled();
});

test("records name a level, even from another tab", async ({ game }) => {
  const results = [{ family: "blocks", category: "level pennant", date: 1, milliseconds: 9000, moves: 60 }];
  await game.open(TEXTBOOK, { results, settings: { language: "zh" } });
  await game.click("纪录");
  await expect(game.dialog.getByRole("rowheader")).toHaveText("三角旗");
});
