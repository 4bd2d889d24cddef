import {
  blocks,
  CLASSIC,
  dragMove,
  drawnAt,
  hold,
  IN_TAB,
  OPENING,
  piece,
  SOLUTION,
  stroke,
} from "./blocks.js";
import { expect, test } from "./fixtures.js";

/** A can only go round the wall. */
const BEND = blocks("A#./.#./...", "..A/.../...");

test("the tab opens on 横刀立马, and 81 moves free Cao Cao @modules", async ({ game, page }) => {
  await game.open();
  await game.click("Huarong Dao");
  await game.shows(OPENING);
  await expect(game.board).toContainText(/曹操.*关羽.*卒/);
  await expect(game.board.locator(".exit.bottom")).toHaveText("Exit");
  await expect(page.locator(".board-header")).toContainText(/横刀立马.*Par 81.*Red Cliffs/s);
  // The last twelve have a drag of every kind, and dragging all the others would only take time.
  await page.evaluate(
    async (moves) => {
      const { play } = await import("./shell/manual.js");
      for (const move of moves) play(() => ({ moves: [move], amends: false }));
    },
    SOLUTION.slice(0, -12),
  );
  await expect(game.moves).toHaveText("69");
  for (const move of SOLUTION.slice(-12)) await dragMove(game, move);
  await expect(game.win).toContainText(/81 moves.*No one can do better/);

  await game.click("Layouts");
  await expect(game.dialog.locator("[aria-current]")).toContainText(/横刀立马.*Your best 81/);
});

test("a held piece follows the pointer round corners, and never through a wall", async ({ game, page }) => {
  await game.open(BEND, IN_TAB);
  await hold(game.board, [0, 0], [0.7, 0.4]);
  expect(await drawnAt(game, "A")).toEqual([0, 0.4]);
  await page.mouse.up();
  await game.shows(".#./A#./...");
  await stroke(game.board, [0, 1], [0, 2], [2, 2], [2, 1]);
  await game.shows(".#./.#A/...");
  await expect(game.moves).toHaveText("1");
});

test("a drag released off the board counts", async ({ game }) => {
  await game.open(CLASSIC, IN_TAB);
  await stroke(game.board, [1, 3], [1, 4], [2, 5.1]);
  await game.shows("BAAC/BAAC/DEEF/D.HF/I.GJ");
  await expect(game.moves).toHaveText("1");
});

test("a drag too short to count, or of a piece that is stuck, leaves all in place", async ({ game }) => {
  await game.open(CLASSIC, IN_TAB);
  await stroke(game.board, [1, 3], [1, 3.15]);
  await stroke(game.board, [1, 0], [1, 3]);
  await dragMove(game, "J:L");
  await game.shows("BAAC/BAAC/DEEF/DGHF/I.J.");
  expect([await drawnAt(game, "G"), await drawnAt(game, "A")]).toEqual([
    [1, 3],
    [1, 0],
  ]);
});

test("moves of one piece count once, and taking them back is refunded", async ({ game }) => {
  await game.open(CLASSIC, IN_TAB);
  await dragMove(game, "G:D");
  await dragMove(game, "G:R");
  await expect(game.moves).toHaveText("1");
  await dragMove(game, "G:LU");
  await expect(game.moves).toHaveText("0");
  await game.shows(OPENING);
});

test("a piece in the crook of another can be dragged", async ({ game }) => {
  await game.open(blocks("AA./AB./...", ".../.AA/.A."), IN_TAB);
  await stroke(game.board, [1, 1], [2, 1]);
  await game.shows("AA./A.B/...");
});

test("a tap on a free cell sends the picked piece there, by way of the corners", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await game.open(BEND, IN_TAB);
  await piece(game, "A").evaluate((element) => {
    const animate = element.animate.bind(element);
    element.animate = (frames, options) => {
      element.dataset.stops = frames.map(({ translate }) => translate.match(/\d/g).join("")).join(" ");
      return animate(frames, options);
    };
  });
  await stroke(game.board, [0, 0]);
  await stroke(game.board, [2, 1]);
  await game.shows(".#./.#A/...");
  await expect(piece(game, "A")).toHaveAttribute("data-stops", "00 01 02 12 22");
  await expect.poll(() => drawnAt(game, "A")).toEqual([2, 1]);
});

test("keys pick a piece and move it", async ({ game }) => {
  await game.open(CLASSIC, IN_TAB);
  await game.button("Layouts").focus();
  await game.press("Tab");
  await expect(piece(game, "G")).toBeFocused();
  await expect(piece(game, "G")).toHaveAccessibleName(/row 4, column 2; can go down$/);
  await game.press("Space D L");
  await game.shows("BAAC/BAAC/DEEF/DG.F/IH.J");
  await expect(game.moves).toHaveText("1");
  await piece(game, "F").focus();
  await game.press("Shift+Space Shift+Space");
  await expect(piece(game, "H")).toBeFocused();
});

test("a direction button moves the picked piece, and only picks where several could go", async ({ game }) => {
  await game.open(CLASSIC, IN_TAB);
  await game.click("Move the piece down");
  await expect(piece(game, "G")).toHaveAttribute("aria-pressed", "true");
  await stroke(game.board, [2, 3]);
  await game.click("Move the piece down");
  await game.shows("BAAC/BAAC/DEEF/DG.F/I.HJ");
});

test("a hint marks the piece and its place, and following it shortens the way", async ({ game }) => {
  await game.open(CLASSIC, { ...IN_TAB, moves: SOLUTION.slice(0, 79) });
  await game.click("Moves left");
  await game.says("Exactly 2 moves to go");
  await expect(game.board.locator(".hinted")).toBeVisible();
  await expect(game.board.locator(".block:has(.icon)")).toHaveAttribute("data-piece", SOLUTION[79][0]);
  await dragMove(game, SOLUTION[79]);
  await expect(game.board.locator(".hinted")).toHaveCount(0);
  await game.click("Hint");
  await game.says("Best move: Cao Cao");
});

test("the Machine names the generals, and plays to the end", async ({ game, page }) => {
  await game.open(CLASSIC, { ...IN_TAB, settings: { language: "zh" } });
  await game.click("机器");
  await game.says("有解：81 步，已证明最优");
  await expect(page.locator(".move-list")).toContainText("关羽 向下");
  await game.click("跳到结尾");
  await expect.poll(() => drawnAt(game, "A")).toEqual([1, 3]);
});

test("a review finds the wasted move", async ({ game }) => {
  await game.open(blocks("A.B/...", "..A/..."), { ...IN_TAB, moves: ["A:D", "B:D", "A:URR"] });
  await game.click("Review");
  await expect(game.dialog).toContainText("You made 3 moves, and 1 of them was wasted");
  await expect(
    game.dialog.getByRole("img", { name: /^A, 1 wide and 1 tall, at row 1, column 1/ }),
  ).toBeVisible();
});

test("a shared replay keeps the goal and the lanes", async ({ game, page }) => {
  await game.open(blocks("AA.B/...B/....", "..AA/..../....", true), { ...IN_TAB, moves: ["B:D"] });
  await game.click("Share");
  const link = await game.dialog.locator("[readonly]").last().inputValue();
  await game.click("Close");
  await page.goto(`${game.url}#${link.split("#")[1]}`);
  await expect(game.button("Shared")).toHaveAttribute("aria-current", "page");
  await expect(game.board.locator(".exit.right")).toBeVisible();
  await expect(piece(game, "A")).toHaveAccessibleName(/can go right$/);
});

test("labels stay text", async ({ game }) => {
  await game.open(blocks("&lt . ./. . .", ". . &lt/. . ."), IN_TAB);
  await expect(game.board.locator(".carving")).toHaveText("&lt");
});

for (const [language, theme, width, levels, edit] of [
  ["en", "light", 1180, "Layouts", "Set the goal"],
  ["zh", "dark", 360, "经典布局", "设置初始状态"],
]) {
  test(`board, gallery and editor are accessible: ${language}, ${theme}, ${width} px`, async ({
    game,
    page,
  }) => {
    await page.setViewportSize({ width, height: 740 });
    await game.open(CLASSIC, { ...IN_TAB, settings: { language, theme } });
    await game.isAccessible();
    for (const name of [levels, edit]) {
      await game.click(name);
      await expect(game.dialog).toBeVisible();
      await game.isAccessible();
      await game.press("Escape");
    }
  });
}
