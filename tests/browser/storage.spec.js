// What is kept: games, records, exported files and shared codes.

import { readFileSync } from "node:fs";
import { expect, savedWith, test } from "./fixtures.js";
import { SPIRAL, TEXTBOOK, tile } from "./tiles.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const cells = (game) => game.dialog.locator("tbody tr").first().locator("th, td");

test("Restore display redraws everything, and a reload loses nothing", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  await game.press("U U z");
  await game.says("Move 1:");
  await page.evaluate(() => {
    for (const element of document.querySelectorAll(".tile, nav")) element.remove();
  });
  await game.click("Restore display");
  await expect(page.locator(".tile")).toHaveCount(24);
  await expect(game.button("8-puzzle")).toBeVisible();
  await page.reload();
  await game.click("Redo");
  await game.shows("2 0 3/1 8 4/7 6 5");
  await game.click("Machine", "Step forward");
  await game.says("Move 1 of 3");
  await page.reload();
  await game.says("Move 1 of 3");
});

test("a win sets a record once, and tiles can be coloured by their home row", async ({ game }) => {
  const results = [{ family: "tiles", category: "3x3 custom", date: 1, milliseconds: 600_000, moves: 9 }];
  await game.open(TEXTBOOK, { results });
  await game.press("U U L D R");
  await expect(game.win).toContainText("A new record!");
  await game.press("z U D R");
  await expect(game.win).toContainText("set no record");
  await game.click("Records");
  await expect(cells(game)).toHaveText(["3×3 Custom", "2", /^[01]:/, "5", /\d/, "–", "–"]);
  await game.press("Escape");
  await game.click("Settings");
  await game.field("Colour tiles").check();
  const [one, three, five] = await Promise.all(
    [1, 3, 5].map((number) =>
      tile(game, number).evaluate((tile) => getComputedStyle(tile.firstChild).backgroundColor),
    ),
  );
  expect(one).toBe(three);
  expect(one).not.toBe(five);
});

test("version 1 of the saved format opens, and exports as it was imported", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("Records");
  await game.upload("Import…", fixture("saved-v1.json"));
  await expect(game.dialog).toContainText("Imported");
  await expect(cells(game)).toHaveText(["3×3 Medium", "5", "0:10.0", "16", "2.00", "0:30.0", "–"]);
  await game.shows("2 0 3/1 8 4/7 6 5");
  const exported = await game.download("Export games and records");
  const { recent, ...imported } = JSON.parse(exported);
  const original = JSON.parse(fixture("saved-v1.json"));
  // The open game's clock has run on, and the export notes how many wins it holds.
  expect(imported.games.eight.milliseconds).toBeGreaterThanOrEqual(original.games.eight.milliseconds);
  original.games.eight.milliseconds = imported.games.eight.milliseconds;
  original.settings.exportedWins = 5;
  expect(imported).toEqual(original);
  expect(Object.values(recent).map(({ game }) => game.puzzle)).toEqual([TEXTBOOK]);
  await game.click("Close", "15-puzzle");
  await game.says("Move 1 of 2");
});

test("a damaged file is refused and changes nothing", async ({ game }) => {
  await game.open(TEXTBOOK, { moves: ["L"] });
  await game.click("Records");
  const exported = async () =>
    String(await game.download("Export games and records")).replace(/"milliseconds": \d+/, "");
  const before = await exported();
  const damaged = [
    [fixture("saved-v1.json").slice(0, 200), "not JSON"],
    [JSON.stringify({ ...savedWith(TEXTBOOK), version: 2 }), "newer version"],
    [JSON.stringify({ ...savedWith(TEXTBOOK), version: { toString: 0, valueOf: 0 } }), "damaged at version"],
    [JSON.stringify(savedWith(TEXTBOOK, { cursor: 3 })), "damaged at games.eight"],
    [JSON.stringify(savedWith(TEXTBOOK, { moves: ["D"] })), /refused: .*move/i],
  ];
  for (const [content, cause] of damaged) {
    await game.upload("Import…", content);
    await expect(game.dialog.getByRole("alert")).toContainText(cause);
  }
  expect(await exported()).toEqual(before);
});

test("storage that cannot be read is set aside", async ({ game, page }) => {
  await game.store("{ torn");
  await game.open();
  await game.says("set aside");
  expect(await page.evaluate(() => localStorage["huarong-unreadable"])).toBe("{ torn");
});

test("a link shares a replay, and a pasted code a puzzle", async ({ game, page }) => {
  await game.open(TEXTBOOK, { moves: ["L", "U"] });
  await game.click("Share");
  const puzzle = await game.field("This puzzle").inputValue();
  const replay = await game.field("A replay of 2 moves").inputValue();
  await page.goto("about:blank");
  await page.goto(game.url + new URL(replay).hash);
  await game.says("A shared game of 2 moves");
  await game.click("To the end");
  await game.shows("2 8 3/0 6 4/1 7 5");
  await game.click("Share");
  await game.field("Paste a link").fill(puzzle.slice(0, -4));
  await game.click("Open");
  await expect(game.dialog).toContainText("damaged or cut short");
  await game.field("Paste a link").fill(puzzle.split("#")[1]);
  await game.click("Open");
  await game.shows(TEXTBOOK.text);
  await game.click("8-puzzle");
  await expect(game.moves).toHaveText("2");
});

test("version 1 of the share code opens", async ({ game, page }) => {
  await page.goto(`${game.url}#${fixture("share-v1.txt").trim()}`);
  await game.says("A shared game of 5 moves");
  await game.shows(TEXTBOOK.text);
  await game.click("To the end");
  await game.shows(SPIRAL);
});
