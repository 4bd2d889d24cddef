// Each game keeps its own state, and a win earns what it should.

import { readFileSync } from "node:fs";
import { LEVELS } from "../../web/shell/levels.js";
import { expect, Game, savedWith, test } from "./fixtures.js";
import { openLab } from "./lab.js";
import { TEXTBOOK, tiles } from "./tiles.js";

const NEAR = tiles("1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 8 0");
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("huarong")));
const isClockRunning = (page) =>
  page.evaluate(async () => (await import("./shell/store.js")).state.runningSince !== null);

async function setDepth(game, depth) {
  await game.click(/^Conventions/);
  await game.field("Search depth").fill(depth);
  await game.press("Enter");
  await game.click("Done");
}

test("each tab has a Lab of its own, which a reload keeps whole", async ({ game, page }) => {
  await openLab(game, TEXTBOOK);
  await setDepth(game, "2");
  await game.click("Compare");
  await game.field("Random boards at each depth").fill("2");
  await game.press("Enter");
  await game.click("Report");
  await page.locator("summary").click();
  await game.field("Room for your conclusion").uncheck();
  await game.click("Your turn");
  await page.locator("button.exercise-card").click();
  await game.click("Graphs");
  await game.says("418");
  await game.click("15-puzzle");
  await expect(game.button("Hint")).toBeVisible();
  await page.reload();
  await game.click("8-puzzle");
  await expect(page.locator(".exercise")).toContainText("above the depth limit of 2");
  const { lesson } = (await stored(page)).labs.eight;
  expect([lesson.depth, lesson.sample, lesson.sections.includes("conclusion")]).toEqual([2, 2, false]);
});

test("the one Lab of an older file goes to its tab, and its conventions to every tab", async ({
  game,
  page,
}) => {
  const old = readFileSync(new URL("../fixtures/saved-v1-lab.json", import.meta.url), "utf8");
  await game.store(old);
  await page.goto(game.url);
  await expect(page.locator(".step h3")).toContainText("2 of");
  await expect(page.getByRole("combobox", { name: "Algorithm" })).toHaveValue("bfs");
  await game.click("15-puzzle");
  await expect(game.button("15-puzzle")).toHaveAttribute("aria-current", "page");
  await game.click("Lab", /^Conventions/);
  await expect(game.dialog.getByRole("combobox").nth(1)).toHaveValue("fifo");
});

test("a link carries no slips, is not seen under the Lab, and clears a damaged link's notice @modules", async ({
  game,
  page,
}) => {
  await openLab(game, TEXTBOOK);
  await game.click("Your turn");
  await page.locator("button.exercise-card").click();
  await game.click("Show me", "Send as a link");
  const lessonLink = await game.dialog.locator("input").first().inputValue();
  await game.click("Close");
  await page.goto(lessonLink);
  await expect
    .poll(async () => (await stored(page)).labs?.shared?.lesson)
    .toMatchObject({ picks: [0], slips: 0 });
  expect((await stored(page)).labs.eight.lesson.slips).toBe(1);

  const code = await page.evaluate(
    async (puzzle) => (await import("./shell/share.js")).shareCode(puzzle, []),
    NEAR,
  );
  await page.goto(`${game.url}#huarong.damaged`);
  await game.says("damaged");
  await page.goto(`${game.url}#${code}`);
  await game.shows(NEAR.text);
  await expect(game.status).not.toContainText("damaged");
  await game.press("R R");
  await expect.poll(async () => (await stored(page)).results).toHaveLength(1);
});

test("the clock runs again after a reload and a return, and Undo and Redo keep the win @modules", async ({
  game,
  page,
}) => {
  await game.open(NEAR, {
    results: [{ family: "tiles", category: "3x3 custom", date: 1, milliseconds: 1e7, moves: 9 }],
  });
  await game.press("R");
  await expect(game.moves).toHaveText("1");
  await page.reload();
  await expect(game.moves).toHaveText("1");
  expect(await isClockRunning(page)).toBe(true);
  await game.click("Graphs");
  await game.says("418");
  expect(await isClockRunning(page)).toBe(false);
  await game.click("8-puzzle");
  await expect(game.moves).toHaveText("1");
  expect(await isClockRunning(page)).toBe(true);
  await game.press("R");
  await expect(game.win).toContainText("record");
  const card = await game.win.locator("h2, h2 + p").allTextContents();
  await game.press("z");
  await expect(game.win).toHaveCount(0);
  await game.press("y");
  await expect(game.win.locator("h2, h2 + p")).toHaveText(card);
  await expect.poll(async () => (await stored(page)).results).toHaveLength(2);
});

test("a level earns a star in the Machine, and still offers the next after a reload", async ({
  game,
  page,
}) => {
  await game.open(LEVELS[0].puzzle, { category: "campaign tiles-1", search: { depth: 3 } });
  await game.click("Machine");
  await game.says("3 moves");
  await game.press("End");
  await expect(page.locator(".level-banner .stars")).toHaveText("★☆☆");
  await page.reload();
  await game.click("Next level", "Machine");
  await game.says("5 moves");
});

test("a daily puzzle is resumed from anywhere, and its stars wait for par and heed the editor", async ({
  game,
  page,
}) => {
  await page.clock.setFixedTime(new Date(2027, 0, 1, 12));
  const release = await game.hold(({ ask }) => ask.method?.max_nodes);
  await game.open(NEAR, { category: "daily eight 2027-01-01", moves: ["R"] });
  await game.click("Maze");
  await expect(page.locator("main")).toHaveAttribute("data-family", "maze");
  await game.click("Levels");
  await game.dialog.getByRole("button", { name: /^8-puzzle/ }).click();
  await game.shows("1 2 3/4 5 6/7 0 8");
  await game.press("R");
  await expect(game.win.locator(".stars")).toHaveText("★★★");
  release();

  await game.click("Maze", "New game", /^Daily puzzle/);
  await expect(page.locator(".level-banner")).toBeVisible();
  await game.click("Set the start", "Close", "New game", /^Daily puzzle/);
  await expect
    .poll(async () => (await stored(page)).games.maze)
    .toMatchObject({ counts: false, answerSeen: true });
});

test("a daily puzzle that is chosen while another tab is opening still begins", async ({ game, page }) => {
  await game.intercept();
  await game.open(NEAR);
  const releaseTab = await game.hold(({ puzzle }) => puzzle.family === "maze");
  const releaseDaily = await game.hold(({ puzzle, ask }) => puzzle.family === "tiles" && ask.kind === "new");
  await game.click("Maze", "Levels");
  await game.dialog.getByRole("button", { name: /^8-puzzle/ }).click();
  releaseTab();
  await expect(page.locator("main")).toHaveAttribute("data-family", "maze");
  releaseDaily();
  await expect(page.locator(".level-banner")).toContainText("Daily puzzle");
});

test("a daily puzzle that is still being made gives way to a later choice", async ({ game, page }) => {
  await game.intercept();
  await game.open(NEAR);
  const isMazeDaily = ({ puzzle, ask }) => puzzle.family === "maze" && ask.kind === "new";
  const release = await game.hold(isMazeDaily);
  await game.click("Levels");
  await game.dialog.locator(".dailies").getByRole("button", { name: /^Maze/ }).click();
  await game.click("Levels", /^Level 3,/);
  await expect(page.locator(".level-banner")).toContainText("Level 3");
  const made = page.waitForEvent(
    "requestfinished",
    (request) => request.method() === "POST" && isMazeDaily(request.postDataJSON()),
  );
  release();
  await made;
  // Moves take their turn, so after two of them the maze would have opened.
  await game.press("U");
  await expect(game.moves).toHaveText("1");
  await game.press("z");
  await expect(game.moves).toHaveText("0");
  await expect(page.locator(".level-banner")).toContainText("Level 3");
});

test("a daily puzzle whose answer was seen under another name earns one star", async ({ game, page }) => {
  await page.clock.setFixedTime(new Date(2027, 0, 1, 12));
  await game.open(tiles("5 7 2/8 0 1/4 6 3", NEAR.goal));
  await game.click("Machine");
  await game.says("18 moves");
  await game.click("New game", /^Daily puzzle/);
  await expect(page.locator(".level-banner")).toBeVisible();
  await game.press("U r");
  await expect
    .poll(async () => (await stored(page)).games.eight)
    .toMatchObject({ category: "daily eight 2027-01-01", cursor: 0, moves: ["U"], counts: false });
});

test("Moves left leaves the coach's arrow where it is", async ({ game }) => {
  await game.open(tiles("7 4 6/0 1 2/3 8 5", NEAR.goal), { coach: "aims" });
  await game.click("Moves left");
  await game.says("to go");
  await expect(game.status).not.toContainText("Best move");
  await expect(game.board.locator('[data-hint]:not([data-hint=""])')).toHaveCount(0);
});

test("an import of stars alone is saved, and an export is offered once there is progress", async ({
  game,
  page,
}) => {
  await game.open(NEAR);
  await game.press("R");
  await expect.poll(async () => (await stored(page)).games.eight.cursor).toBe(1);
  const progress = [1, 2, 3].map((number) => `campaign tiles-${number} 3`);
  await game.click("Records");
  await game.upload("Import…", JSON.stringify({ ...savedWith(NEAR), games: {}, progress }));
  await expect.poll(async () => (await stored(page)).progress).toEqual(progress);
  await game.click("Close");
  await game.press("R");
  expect(JSON.parse(await game.download("Export a copy")).progress).toEqual(progress);
  await expect(game.button("Export a copy")).toBeHidden();
});

test("two windows whose clocks run do not keep each other writing @modules", async ({
  game,
  page,
  context,
}) => {
  await game.open(TEXTBOOK, { moves: ["U"] });
  const other = new Game(await context.newPage(), game.url);
  await other.open();
  await game.press("U");
  await expect(other.moves).toHaveText("2");
  const writesAtNextSave = (each) =>
    each.evaluate(async () => {
      const { update } = await import("./shell/store.js");
      const { enqueue } = await import("./shell/jobs.js");
      const before = localStorage.getItem("huarong");
      update();
      await new Promise((resolve) => setTimeout(resolve, 300));
      await enqueue(() => {});
      return localStorage.getItem("huarong") !== before;
    });
  expect([await writesAtNextSave(other.page), await writesAtNextSave(page)]).toEqual([false, false]);
});
