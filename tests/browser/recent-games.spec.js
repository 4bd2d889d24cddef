// No game is lost: not to a new one, to the Machine, to a link, to a file or to another tab.

import { deflateSync } from "node:zlib";
import { CLASSIC, IN_TAB, SOLUTION } from "./blocks.js";
import { expect, Game, savedWith, test } from "./fixtures.js";
import { SPIRAL, TEXTBOOK, tiles } from "./tiles.js";

const AFTER_TWO = "2 8 3/0 6 4/1 7 5";
const OTHER = tiles("1 2 3/0 8 4/7 6 5", SPIRAL);

const hashOf = (puzzle, moves = "") =>
  `#huarong.${deflateSync(JSON.stringify({ version: 1, puzzle, moves })).toString("base64url")}`;

async function openRecent(game, name) {
  await game.click("Recent games");
  await game.dialog.getByRole("button", { name }).click();
}

async function secondTab(game, context) {
  const other = new Game(await context.newPage(), game.url);
  await other.open();
  return other;
}

test("a new game is undone, and the old one outlasts a reload in the list", async ({ game, page }) => {
  await game.open(TEXTBOOK, { moves: ["L", "U"] });
  await game.press("n");
  await expect(game.moves).toHaveText("0");
  await game.click("Undo");
  await game.shows(AFTER_TWO);
  await game.press("n");
  await expect(game.moves).toHaveText("0");
  await page.reload();
  await game.click("Recent games");
  await game.isAccessible();
  await game.button(/2 moves/).click();
  await game.shows(AFTER_TWO);
});

test("a restart that clears the moves is undone", async ({ game }) => {
  await game.open(CLASSIC, { ...IN_TAB, moves: SOLUTION.slice(0, 9) });
  await game.press("r");
  await expect(game.moves).toHaveText("0");
  await game.click("Previous game");
  await expect(game.moves).toHaveText("9");
  await game.click("Recent games");
  await expect(game.dialog).toContainText("No game has been replaced");
});

test("taking over the Machine's way from the start keeps one's own", async ({ game }) => {
  await game.open(TEXTBOOK, { moves: ["L", "U"] });
  await game.click("Machine", "Solve from start");
  await game.says("in 5 moves");
  await game.click("Step forward", "Manual", "Previous game");
  await game.shows(AFTER_TWO);
  await expect(game.moves).toHaveText("2");
});

test("a replay outlasts Manual, one's own moves and a second link", async ({ game, page }) => {
  await page.goto(game.url + hashOf(TEXTBOOK, "L U"));
  await game.click("Step forward", "Manual", "Machine");
  await game.says("Move 1 of 2");
  await game.click("Manual");
  await expect(game.button("Hint")).toBeVisible();
  await game.press("R R m");
  await game.says("proved best");
  await page.goto(game.url + hashOf(OTHER));
  await game.click("Previous game", "Show the shared game", "To the end");
  await game.shows(AFTER_TWO);
});

test("an import keeps the games that it replaces", async ({ game }) => {
  await game.open(TEXTBOOK, { moves: ["L", "U"] });
  await game.click("Records");
  await game.upload("Import…", JSON.stringify(savedWith(OTHER)));
  await game.shows(OTHER.text);
  await game.click("Close");
  await openRecent(game, /2 moves/);
  await game.shows(AFTER_TWO);
});

test("two tabs keep to the newer change, and a win counts once", async ({ game, page, context }) => {
  await game.open(TEXTBOOK);
  await game.press("U");
  const other = await secondTab(game, context);
  await expect(other.moves).toHaveText("1");
  await other.press("U L");
  await other.click("Settings", "Dark", "Close");
  await expect(game.moves).toHaveText("3");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await game.press("D R");
  await other.shows(SPIRAL);
  await other.press("z y");
  await expect(other.win).toContainText("5 moves");
  await other.click("Records");
  await expect(other.dialog.locator("tbody td").first()).toHaveText("1");
});

test("a winning move is not saved before its result", async ({ game, page }) => {
  await page.clock.install();
  await game.intercept();
  await game.open(TEXTBOOK, { moves: ["U", "U", "L"] });
  await page.clock.pauseAt(Date.now() + 60_000);
  await game.press("D");
  await expect(game.moves).toHaveText("4");
  // The save that is due for that move falls while the engine is still asked about the next.
  const held = [];
  await page.route("**/engine", (route) => held.push(route), { times: 1 });
  await game.press("R");
  await expect.poll(() => held.length).toBe(1);
  await page.clock.runFor(1000);
  const stored = () => page.evaluate(() => JSON.parse(localStorage.getItem("huarong")));
  expect((await stored()).games.eight.cursor).toBeLessThan(5);
  await held[0].continue();
  await expect.poll(async () => (await stored()).results.length).toBe(1);
});

for (const [name, control, place, expected] of [
  ["New game", (game) => game.click("New game"), (game) => game.dialog, /比翼横空/],
  ["the editor", (game) => game.click("Set the start"), (game) => game.dialog, /Solvable in 81 moves/],
  [
    "the Lab",
    (game) => game.click("Lab"),
    (game) => game.page.locator('main.lab[data-family="blocks"]'),
    "OPEN",
  ],
  [
    "the next puzzle",
    (game) => game.press("n"),
    (game) => game.page.locator(".board-header"),
    /守口如瓶之一/,
  ],
]) {
  test(`${name} is that of a tab that is still opening`, async ({ game }) => {
    await game.intercept();
    await game.open(TEXTBOOK);
    const release = await game.hold(() => true);
    await game.click("Huarong Dao");
    await control(game);
    release();
    await expect(place(game)).toContainText(expected);
  });
}

test("a tab that has heard nothing writes only what it changed", async ({ game, page, context }) => {
  await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await game.open(TEXTBOOK);
  const other = await secondTab(game, context);
  await other.press("L U");
  await other.shows(AFTER_TWO);
  await other.click("Settings", "Dark", "Close");
  await other.page.goto("about:blank");
  await game.click("中文");
  await page.reload();
  await game.shows(AFTER_TWO);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
});
