// What each family shows of a game, and how it fits a phone.

import { blocks, CLASSIC, IN_TAB } from "./blocks.js";
import { boxOf, expect, test } from "./fixtures.js";
import { looks, maze, TAB } from "./maze.js";
import { HARDEST } from "./tiles.js";

/** A part of a cell that no figure or line covers. */
const MARGIN = [0.8, 0.14];

test("soldiers are told apart, and all carved alike", async ({ game }) => {
  await game.open(CLASSIC, IN_TAB);
  await expect(game.board.getByTitle(/^Soldier \d$/)).toHaveText(["卒", "卒", "卒", "卒"]);
  await game.press("h");
  await game.says(/Soldier [1-4] /);
});

test("a search that has ended stays on the maze, with its path", async ({ game }) => {
  const rows = [".......", ".......", ".......", "..9....", "......."];
  await game.open(maze(rows, "3,2", "6,2"), {
    ...TAB,
    settings: { speed: 0.5 },
    search: { algorithm: "bfs", watch: true },
  });
  await game.click("Machine", "Pause", "To the end");
  await game.says("in 3 moves");
  await looks(game.board, "2,2", "closed", MARGIN);
  const colourAt = (point) =>
    game.board.locator("canvas").evaluate((canvas, [x, y]) => {
      const scale = canvas.width / 7;
      return String(canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data);
    }, point);
  const closed = await colourAt([2.8, 2.14]);
  expect(await colourAt([5.2, 2.5]), "the path").not.toBe(await colourAt([5.8, 2.14]));
  const difference = (await colourAt([2.8, 3.14])).split(",")[2] - closed.split(",")[2];
  expect(Math.abs(difference), "the terrain").toBeGreaterThan(50);
  await game.click("Manual");
  await looks(game.board, "2,2", "floor", MARGIN);
});

test("the chosen theme wins over the system's", async ({ game, page }) => {
  await game.open(CLASSIC, IN_TAB);
  const PAPER = { light: "rgb(244, 238, 225)", dark: "rgb(27, 24, 21)" };
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const theme of ["auto", "light", "dark"]) {
      const colour = await page.evaluate((theme) => {
        document.documentElement.dataset.theme = theme;
        return getComputedStyle(document.body).backgroundColor;
      }, theme);
      expect(colour).toBe(PAPER[theme] ?? PAPER[colorScheme]);
    }
  }
});

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the board and the whole keypad are clear of the footer", async ({ game }) => {
    await game.open(HARDEST, { id: "fifteen" });
    await game.click("Set the start", "Tap them in");
    await expect(game.dialog.locator(".editable")).toBeInViewport({ ratio: 1 });
    const keypad = await boxOf(game.dialog.locator(".keypad"));
    const footer = await boxOf(game.dialog.locator(".footer"));
    expect(keypad.y + keypad.height).toBeLessThanOrEqual(footer.y);
  });

  test("the gallery opens at the current level, which a hint has helped to clear", async ({ game }) => {
    await game.open(blocks("A./..", ".A/.."), { ...IN_TAB, category: "level heng-dao-li-ma" });
    await game.press("h");
    await game.says("right");
    await game.press("R");
    await expect(game.win).toBeVisible();
    await game.click("Layouts");
    const current = game.dialog.locator("[aria-current]");
    await expect(current).toContainText("Cleared with help");
    await expect(current).toBeInViewport({ ratio: 1 });
    await expect(game.dialog.getByRole("button", { name: "Close" })).toBeInViewport();
  });

  test("help does not speak of keys", async ({ game, page }) => {
    await game.open(CLASSIC, { ...IN_TAB, settings: { language: "zh" } });
    await game.click("设置");
    expect(await page.locator("body").innerText()).not.toContain("Tab");
  });
});
