// Finding one's way in: Solve mine, Learn and Levels, and the car parks' own tab.

import { cellsOf, OPENING } from "./blocks.js";
import { expect, test } from "./fixtures.js";
import { SPIRAL, TEXTBOOK } from "./tiles.js";

/** Draws on the editor's board. Each stroke is a column and a row, and then those of its other end, if any. */
async function draw(page, strokes) {
  const at = await cellsOf(page.locator(".blocks.editor-canvas"));
  for (const stroke of strokes.split(" ")) {
    const [x, y, toX = x, toY = y] = [...stroke].map(Number);
    await page.mouse.move(...at([x, y]));
    await page.mouse.down();
    await page.mouse.move(...at([toX, toY]));
    await page.mouse.up();
  }
}

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("a 3x3 is tapped in, and followed one large move at a time", async ({ game, page }) => {
    await game.open();
    for (const name of ["Solve mine", "Learn", "Levels"])
      await expect(game.button(name)).toBeInViewport({ ratio: 1 });
    await game.click("Solve mine", "Numbers, 3×3");
    for (const name of ["1", "2", "3", "Blank", "5", "6", "4", "7"])
      await page
        .locator(".keypad")
        .getByRole("button", { name: new RegExp(`^${name}$`, "i") })
        .click();
    await game.click("Solve it");
    await expect(page.locator(".callout")).toContainText("move 1 of 3");
    await game.click("Next move");
    await page.reload();
    await game.shows("1 2 3/4 5 6/0 7 8");
    for (const part of [game.board, page.locator(".callout"), game.button("Next move")])
      await expect(part).toBeInViewport({ ratio: 1 });
    await game.isAccessible();
    await game.click("Next move", "Next move");
    await game.shows("1 2 3/4 5 6/7 8 0");
    await game.click("Done");
    await expect(game.button("Solve mine")).toBeVisible();
  });

  test("the second half of a double tap lands on nothing", async ({ game, page }) => {
    await game.open(TEXTBOOK);
    await game.click("Levels");
    // The page's own clock would make this depend on how fast the machine is.
    const tapsThrough = await page.evaluate(async () => {
      const tap = (target) => {
        const where = { bubbles: true, cancelable: true, clientX: 100, clientY: 300, detail: 1 };
        const events = [
          new PointerEvent("pointerdown", { ...where, pointerType: "touch" }),
          new MouseEvent("click", where),
        ];
        return () => events.map((event) => target.dispatchEvent(event));
      };
      const taps = [".campaign .footer button", ".pad .U"].map((selector) =>
        tap(document.querySelector(selector)),
      );
      return taps.map((send) => send());
    });
    expect(tapsThrough).toEqual([
      [true, true],
      [false, false],
    ]);
    await expect(page.locator(".level-banner")).toContainText("Level 1 ");
  });

  test("held sideways, the coach is beside the board", async ({ game, page }) => {
    await page.setViewportSize({ width: 667, height: 360 });
    await game.open();
    await game.click("Learn", /^First lesson/);
    for (const part of [game.board, page.locator(".coach")]) await expect(part).toBeInViewport({ ratio: 1 });
  });
});

test("Huarong Dao is entered with one stroke for each piece", async ({ game, page }) => {
  await game.open();
  await game.click("Solve mine");
  await game.dialog.getByRole("button", { name: "Huarong Dao" }).click();
  await draw(page, "1021 0001 3031 0203 1222 3233 13 23 04 34");
  await game.click("Solve it");
  await expect(page.locator(".callout")).toContainText("move 1 of 81");
  await game.shows(OPENING);
});

test("a maze is followed a corridor at a time, and can be corrected on the way", async ({ game, page }) => {
  await game.open();
  await game.click("Solve mine");
  await game.dialog.getByRole("button", { name: "Maze" }).click();
  await game.dialog.locator("textarea").fill("S...\n###.\n###G");
  await game.click("Solve it");
  await expect(page.locator(".callout")).toContainText("right × 3");
  await game.press("n R");
  await expect(page.locator(".callout")).toContainText("down × 2");
  await game.click("Edit");
  await game.dialog.locator("textarea").fill("S.G");
  await game.click("Use this puzzle");
  await expect(page.locator(".follow .callout")).toContainText("right × 2");
});

test("car parks have a tab, levels, a generator, and an editor that asks for the red car", async ({
  game,
  page,
}) => {
  await game.open();
  await game.click("Car park", "Moves left");
  await game.says("Exactly 8 moves");
  await game.click("New game", "Hard", "Make one");
  await expect(page.locator(".board-header")).toContainText("20 moves");
  await game.click("New game", /^Campaign/);
  await expect(game.dialog.locator("li")).toHaveCount(50);
  await game.click("Close", "New game", /^Design your own/);
  await draw(page, "0212 3133");
  await expect(game.dialog).toContainText("Which car is red?");
  await draw(page, "0203");
  await expect(game.dialog).toContainText("Which car is red?");
  await draw(page, "02");
  await expect(game.dialog).toContainText("2 moves");
  await game.isAccessible();
  await game.click("Use this puzzle");
  await game.shows("....../...B../AA.B../...B../....../......");

  // Its lanes are not those of a layout that is pasted over it.
  await game.click("Set the start");
  await game.dialog.locator("textarea").fill(OPENING.replaceAll("/", "\n"));
  await expect(game.dialog).toContainText("81 moves");
  await game.click("Use this puzzle");
  await expect(page.locator("nav [aria-current]")).toHaveText("Huarong Dao");
});

test("a typed 3x3 gets the goal that it can reach, unless the user chose one", async ({ game }) => {
  await game.open(TEXTBOOK);
  const box = game.dialog.locator("textarea");
  await game.click("Set the start");
  await box.fill("1 2 3\n4 5 6\n7 0 8");
  await expect(game.dialog).toContainText("The goal is now");
  await box.fill(`123456708 -> ${SPIRAL}`);
  await expect(game.dialog).toContainText("cannot be solved");
  await box.fill("123456708");
  await game.click("Use this puzzle", "Moves left");
  await game.says("Exactly 1 move");

  await game.click("Set the goal");
  await box.fill("ordered");
  await game.dialog.getByRole("button", { name: "Start", exact: true }).click();
  await box.fill(TEXTBOOK.text);
  await expect(game.dialog).toContainText("cannot be solved");
});

test("Learn opens the textbook's search, and Levels goes on where the player was", async ({ game, page }) => {
  await game.open();
  await game.click("Learn", /^Do it yourself/);
  await expect(page.locator(".exercise .task")).toContainText("Step 1");
  await game.click("Levels", /^Level 3,/);
  // Until the level is shown, keys belong to the Lab.
  await expect(page.locator(".level-banner")).toContainText("Level 3");
  await game.press("U");
  await expect(game.moves).toHaveText("1");
  await page.reload();
  await game.click("Levels", "Play level 3");
  await expect(game.moves).toHaveText("1");
  await game.click("New game");
  await expect(game.button("3×3")).toHaveAttribute("aria-pressed", "true");
});
