// What the page says is true, and leads somewhere.

import { CLASSIC, IN_TAB, SOLUTION } from "./blocks.js";
import { expect, test } from "./fixtures.js";
import { startServer } from "./hosts.js";
import { SMALL, TAB } from "./maze.js";
import { ENDLESS, HARDEST, ORDERED, SPIRAL, TEXTBOOK, tile, tiles } from "./tiles.js";

/** The last move is the first half of one that a perfect game makes. */
const HALF_MOVED = { ...IN_TAB, moves: "I:R H:D D:D E:L F:L J:U H:R F:D E:R".split(" ") };

const stored = (page, read) =>
  expect.poll(async () => read(JSON.parse((await page.evaluate(() => localStorage.huarong)) ?? "{}")));

test("advice does not hold before the position that it was given for", async ({ game }) => {
  await game.open(TEXTBOOK);
  for (const goBack of ["z", "r"]) {
    await game.press("L h");
    await game.says("Best move: 7 left.");
    await game.press(goBack);
    await game.click("Moves left");
    await game.says("Best move: 6 down. Exactly 5 moves to go. Press ↑");
    await expect(game.button("Move the blank up")).toHaveAttribute("data-hinted");
  }
});

test("a block that goes on is counted once, by the hint and by the Machine", async ({ game, page }) => {
  await game.open(CLASSIC, HALF_MOVED);
  await game.click("Moves left");
  await game.says("adds nothing to the count. After that, exactly 72 moves");
  await game.click("Machine");
  await game.says("reached in 72 moves");
  await expect(game.board.locator(".hinted")).toHaveCount(1);
  await game.click("To the end");
  await game.says("Move 72 of 72");
  await game.click("Manual");
  await expect(game.moves).toHaveText("81");
  await page.getByRole("button", { name: "Review" }).click();
  await expect(game.dialog).toContainText("81 moves and wasted none");
});

test("a result keeps the settings that made it, and Esc cancels from a list", async ({ game, page }) => {
  await game.open(HARDEST, { ...ENDLESS, search: { algorithm: "idastar", depth: 10 } });
  await game.click("Machine");
  await game.says("no solution within 10 moves");
  await game.field("Search depth").fill("80");
  await game.press("Enter");
  await game.says("Searching");
  await game.field("Algorithm").focus();
  await game.press("Escape");
  await game.says("Cancelled");
  await page.reload();
  await game.says("no solution within 10 moves");
  await expect(page.locator(".panel")).toContainText("earlier settings: IDA*, search depth: 10");
});

test("an answer seen in the Lab sets no record, even after a restart and a reload", async ({
  game,
  page,
}) => {
  const puzzle = { family: "blocks", text: "A../...", goal: "..A/..." };
  await game.open(puzzle, IN_TAB);
  await game.click("Lab", "Manual");
  await game.press("R r");
  await expect(game.button("Previous game")).toBeVisible();
  await page.reload();
  await expect(game.moves).toHaveText("0");
  await game.press("R R");
  await expect(game.win).toContainText("set no record");
  await stored(page, ({ helped, results }) => [helped, results]).toEqual([["blocks custom"], []]);
});

test("one's own link sets no second record, and the winner is shown the best way", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  await game.press("L R U U L D R");
  await expect(game.win).toContainText("7 moves");
  await game.click("Machine");
  await game.says("You made 7 moves; this is the Machine's way from the start. The goal can be reached in 5");
  await expect(tile(game, 6)).toHaveAttribute("data-hint", "D");
  await game.click("Manual");
  await game.shows(SPIRAL);
  await game.button("Share").dblclick({ delay: 30 });
  await expect(game.dialog).toContainText("only on this computer");
  await game.field("Paste a link").fill(`Try ${await game.field("This puzzle").inputValue()} and tell me`);
  await game.click("Open");
  await game.shows(TEXTBOOK.text);
  await expect(game.dialog).toHaveCount(0);
  await game.press("U U L D R");
  await expect(game.win).toContainText("set no record");
  await stored(page, ({ games, results }) => [games.shared?.cursor, results.length]).toEqual([5, 1]);
});

test("two clicks in one moment open Share once", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.button("Share").evaluate((button) => [button.click(), button.click()]);
  await game.click("Close");
  await expect(game.dialog).toHaveCount(0);
});

test.describe("when the engine fails", () => {
  test.use({ expectedErrors: /^(EngineFailure|Error)\b/ });

  test("it is not called a lost connection, and the game stands", async ({ game, page }) => {
    await game.intercept();
    await game.open(TEXTBOOK);
    await page.route("**/engine", (route) =>
      route.fulfill({ contentType: "application/x-ndjson", body: "" }),
    );
    await game.press("U");
    await game.says("The engine failed");
    await page.unroute("**/engine");
    await game.press("L");
    await game.says("Move 1: 7 right.");
  });
});

test("a large board gets the tuned solver, unless the user chose another", async ({ game }) => {
  const shuffle = (size) => game.click("New game", size, "Easy", "Shuffle");
  const usesFor = async (cells, algorithm) => {
    await expect(game.board.locator(".tile")).toHaveCount(cells - 1);
    await game.click("Machine");
    await expect(game.field("Algorithm")).toHaveValue(algorithm);
  };
  await game.open(TEXTBOOK);
  await shuffle("4×4");
  await usesFor(16, "auto");
  await shuffle("3×3");
  await usesFor(9, "astar");
  await game.field("Algorithm").selectOption("idastar");
  await shuffle("4×4");
  await usesFor(16, "idastar");
});

test("after a limit, the algorithm that will work is offered", async ({ game }) => {
  const server = await startServer({ flags: ["--max-memory", "64"] });
  try {
    game.url = server.url;
    await game.open(tiles("7 5 1 3/9 2 11 4/13 6 15 8/0 10 14 12", ORDERED), {
      search: { algorithm: "bfs" },
    });
    await game.click("Machine");
    await game.says("ran out of memory");
    await game.click("Use Fastest");
    await game.says("proved best");
  } finally {
    await server.stop();
  }
});

test("a board that cannot be solved is called so", async ({ game }) => {
  await game.open(tiles("2 1 3/8 0 4/7 6 5", SPIRAL));
  await game.says(/cannot be solved.*mistyped tile/);
});

test("one undo takes back a whole run, and one redo plays it", async ({ game }) => {
  await game.open(SMALL, TAB);
  await game.press("Shift+ArrowRight");
  await expect(game.moves).toHaveText("6");
  await game.press("z");
  await expect(game.moves).toHaveText("0");
  await game.press("y");
  await expect(game.moves).toHaveText("6");
});

test("a phone shows the board with Hint and Undo, upright or on its side", async ({ game, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await game.open(CLASSIC, IN_TAB);
  for (const name of ["Hint", "Undo"]) await expect(game.button(name)).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 740, height: 360 });
  for (const tab of ["8-puzzle", "Maze", "Huarong Dao"]) {
    await game.click(tab);
    await expect(game.button(tab)).toHaveAttribute("aria-current");
    for (const part of [game.board, game.status, game.button("Hint"), game.button("Undo")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  }
});

test("a review fits a phone, and its labels keep apart", async ({ game, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await game.open(CLASSIC, { ...IN_TAB, moves: ["I:R", "I:L", ...SOLUTION] });
  await game.click("Review");
  await expect(game.dialog.locator(".distances text")).toHaveText(["0", /8\d/, "0", "83"]);
  await game.isAccessible();
});
