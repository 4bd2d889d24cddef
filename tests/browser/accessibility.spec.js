// Languages, themes, screens, the keyboard and assistive technology.

import { boxOf, expect, test } from "./fixtures.js";
import { SPIRAL, TEXTBOOK, tile } from "./tiles.js";

const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

test("every view is accessible", async ({ game, build }) => {
  await game.open(TEXTBOOK);
  await game.press("L R U U L D R");
  await expect(game.win).toBeVisible();
  await game.isAccessible();
  // The builds share their markup, and axe is slow.
  if (build !== "server") return;
  for (const name of ["Review", "Records", "Share", "Settings", "New game", "Set the start"]) {
    await game.button(name).first().click();
    await expect(game.dialog).toBeVisible();
    await game.isAccessible();
    await game.press("Escape");
  }
  await game.click("Machine", "Solve from start", "Step forward");
  await game.isAccessible();
});

test("the keyboard alone plays, and keeps its place when the page is redrawn", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  const tabTo = async (name) => {
    while (!(await game.button(name).evaluate((button) => button.matches(":focus")))) await game.press("Tab");
  };
  await tabTo("Restore display");
  await game.press("Enter");
  await game.says("redrawn");
  await expect(game.button("Restore display")).toBeFocused();
  await game.press("U h");
  await expect(page.getByRole("status")).toContainText("Best move: 8 down.");
  await game.press("m");
  await game.says("in 4 moves");
  await game.press("End");
  await expect(page.getByRole("img", { name: `Current position: ${SPIRAL}` })).toBeVisible();
  await tabTo("Manual");
  await game.press("Space");
  await expect(game.moves).toHaveText("5");
});

test("the theme and motion follow the system, and a projector is filled", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  await expect(tile(game, 1)).toHaveCSS("transition-duration", "0s");
  const light = await background(page);
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "no-preference" });
  await expect(tile(game, 1)).not.toHaveCSS("transition-duration", "0s");
  expect(await background(page)).not.toBe(light);
  await game.click("Settings", "Light");
  expect(await background(page)).toBe(light);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expect.poll(async () => (await boxOf(game.board)).height).toBeGreaterThan(720);
  await expect(game.status).toBeInViewport({ ratio: 1 });
});

test("in every game, a laptop shows the Machine's whole panel and a phone the arrow buttons", async ({
  game,
  page,
}) => {
  await game.open(TEXTBOOK);
  for (const name of ["8-puzzle", "Huarong Dao", "Maze"]) {
    await page.setViewportSize({ width: 390, height: 844 });
    await game.click(name);
    await expect(game.button(name)).toHaveAttribute("aria-current", "page");
    await expect(page.locator(".pad .D")).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 1280, height: 760 });
    await game.click("Machine");
    await expect(page.locator(".player")).toBeVisible();
    await expect(game.button("Restore display")).toBeInViewport({ ratio: 1 });
  }
});

test.describe("on a dark Chinese phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, locale: "zh-CN", colorScheme: "dark", hasTouch: true });

  test("the board and its controls fit, and the language can be switched", async ({ game, page }) => {
    await game.open(TEXTBOOK);
    for (const name of ["八数码", "数字华容道", "初始状态", "目标状态", "人工", "提示"])
      await expect(page.getByText(name, { exact: true })).toBeInViewport({ ratio: 1 });
    await expect(game.button("空格向下")).toBeInViewport({ ratio: 1 });
    await tile(game, 5).tap();
    await game.says("5 向左");
    await game.click("机器");
    await expect(game.button("自动演示")).toBeInViewport({ ratio: 1 });
    await expect(game.board).toBeInViewport({ ratio: 1 });
    await expect(game.field("深度上限")).toBeVisible();
    await expect(game.button("恢复显示")).toBeVisible();
    await game.isAccessible();
    await game.click("EN");
    await expect(page.locator(".callout strong")).toHaveText("5 right");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
    await game.click("Set the start");
    await game.field("Type or paste").fill("1 1");
    await expect(game.dialog.locator(".warning")).toBeInViewport({ ratio: 1 });
    await game.isAccessible();
  });
});
