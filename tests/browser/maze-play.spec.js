// Walking a maze, and watching it searched.

import { expect, test } from "./fixtures.js";
import { cellsAcross, field, looks, MARSH, pointOf, SMALL, stroke, TAB, viewOf } from "./maze.js";

/** A part of a cell that no figure or line covers. */
const MARGIN = [0.8, 0.14];

test("keys and buttons walk to the goal, leaving a trail", async ({ game, page }) => {
  await game.open(SMALL, TAB);
  await game.press("U R");
  await game.shows("2,1");
  await expect(page.locator(".live-region")).toHaveText("At 2,1. You can go left, right.");
  await game.press("Shift+ArrowRight h");
  await game.shows("3,5");
  await game.says("Best move: right.");
  await looks(game.board, "3,3", "path");
  await looks(game.board, "4,5", "goal", [0.5, 0.2]);
  await game.isAccessible();
  await game.press("z");
  await looks(game.board, "3,3", "floor");
  await game.click("Settings");
  await game.field("run to the next junction").check();
  await game.click("Close", "Go right", "Go right");
  await expect(game.win).toContainText("10 moves");
  await expect(game.win).toContainText("No one can do better");
});

test("a drag follows the corridors, a swipe runs along one, and a tap stops in one", async ({ game }) => {
  await game.open(SMALL, TAB);
  await stroke(game.board, "1,1", "3,2");
  await game.shows("3,2");
  await stroke(game.board, "7,1", "7,3");
  await game.shows("3,5");
  await stroke(game.board, "6,5");
  await game.shows("6,5");
  await expect(game.moves).toHaveText("9");
});

test("fog lifts where the player has been, and is remembered", async ({ game, page }) => {
  await game.open(SMALL, TAB);
  await looks(game.board, "4,6", "wall");
  await game.field("Fog").check();
  await looks(game.board, "4,6", "fog");
  await game.press("Shift+ArrowRight");
  await looks(game.board, "4,6", "wall");
  await page.reload();
  await looks(game.board, "8,1", "fog");
  await game.press("m");
  await looks(game.board, "8,0", "wall");
});

test("with terrain and diagonals, results are told in cost", async ({ game, page }) => {
  await game.open(MARSH, TAB);
  await game.press("R R");
  await expect(page.locator(".counters .cost dd")).toHaveText("10");
  await expect(game.win).toContainText("Your way cost 10; the least possible is 2.83.");
  await game.press("r 3");
  await game.shows("1,1");
  await game.click("Go up and right");
  await expect(game.win).toContainText("No one can do better");
  await game.click("Machine", "Solve from start");
  await game.says("at a cost of 2.83, proved least, in 2 moves");
  await game.field("Heuristic").selectOption("Manhattan");
  await game.says("not proved least");
});

test("the largest maze opens near the player, and zooms and pans", async ({ game, page }) => {
  await game.open();
  await game.click("Maze", "New game", "200", "Generate");
  await expect(game.board).toHaveAccessibleName(/401 cells wide/);
  expect(await cellsAcross(game.board)).toBeLessThan(40);
  await game.press("l l");
  await expect.poll(async () => (await viewOf(game.board))[0]).toBeGreaterThan(8);
  await game.click("Show it all");
  await expect.poll(() => cellsAcross(game.board)).toBe(401);
  await page.mouse.move(...(await pointOf(game.board, "400,400")));
  await page.mouse.wheel(0, -700);
  await expect.poll(async () => (await viewOf(game.board))[0]).toBeGreaterThan(150);
  await game.press("c");
  await expect.poll(async () => (await viewOf(game.board))[0]).toBe(0);
});

test("the view follows the player", async ({ game }) => {
  await game.open({ ...field(100, "0,0", "99,0"), text: `${".".repeat(100)}\n${"#".repeat(100)}` }, TAB);
  await expect.poll(() => cellsAcross(game.board)).toBeLessThan(40);
  await game.press("Shift+ArrowRight");
  await expect.poll(async () => (await viewOf(game.board))[2]).toBe(100);
});

test("a search spreads over the grid, goes back, and then its path is walked", async ({ game, page }) => {
  await game.open(field(7, "3,3", "6,3"), {
    ...TAB,
    settings: { speed: 0.5 },
    search: { algorithm: "bfs", watch: true },
  });
  await game.click("Machine", "Pause");
  await game.field("Position in the sequence").fill("1");
  await game.shows("2,3");
  await looks(game.board, "2,3", "closed", MARGIN);
  await looks(game.board, "1,3", "open", MARGIN);
  await game.isAccessible();
  await game.click("Step back");
  await looks(game.board, "2,3", "open", MARGIN);
  await looks(game.board, "1,3", "floor", MARGIN);
  await game.click("To the end");
  await game.says("in 3 moves");
  await game.click("To the end");
  await game.shows("6,3");
  await looks(game.board, "5,3", "path");
  await game.field("Algorithm").selectOption("jps");
  await expect(game.field("Watch the search")).not.toBeChecked();
  await expect(page.locator(".callout")).toContainText("move 1 of 3");
});

test("iterative deepening wipes the grid when it begins again", async ({ game }) => {
  await game.open(field(7, "3,3", "6,3"), {
    ...TAB,
    settings: { speed: 0.5 },
    search: { algorithm: "iddfs", watch: true },
  });
  await game.click("Machine", "Pause");
  const stepTo = async (cell) => {
    do await game.click("Step forward");
    while ((await game.board.getAttribute("data-state")) !== cell);
  };
  await stepTo("2,3");
  await looks(game.board, "2,3", "closed", MARGIN);
  await stepTo("3,3");
  await looks(game.board, "1,3", "floor", MARGIN);
});

test.describe("on a dark Chinese phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, locale: "zh-CN", colorScheme: "dark", hasTouch: true });

  test("two fingers zoom without moving the player, and the controls fit", async ({
    game,
    page,
    context,
  }) => {
    await game.open(field(15, "0,0", "14,14"), { ...TAB, search: { watch: true }, settings: { speed: 0.5 } });
    const [x, y] = await pointOf(game.board, "7,7");
    const touch = await context.newCDPSession(page);
    for (const [type, spread] of [["touchStart", 20], ["touchMove", 40], ["touchMove", 70], ["touchEnd"]]) {
      const touchPoints = spread ? [-1, 1].map((side, id) => ({ x: x + side * spread, y, id })) : [];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect.poll(() => cellsAcross(game.board)).toBeLessThan(8);
    await game.shows("0,0");
    await game.click("机器");
    await expect(game.button("暂停")).toBeInViewport();
    await game.isAccessible();
    await game.click("设置初始状态");
    await expect(game.dialog.getByRole("status")).toHaveText("最短路径共 28 步。");
    await game.isAccessible();
  });
});
