// The coach, the campaign, the daily puzzle, pictures, and what is there for the fast.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { LEVELS } from "../../web/shell/levels.js";
import { CLASSIC, IN_TAB } from "./blocks.js";
import { expect, test } from "./fixtures.js";
import { ORDERED, TEXTBOOK, tile, tiles } from "./tiles.js";

const NEAR = tiles("0 2 3/1 5 6/4 7 8", "1 2 3/4 5 6/7 8 0");
const coach = (page) => page.getByRole("region", { name: "Coach" });
const stars = (game) => game.win.locator("h2 .stars");

/** Taps the tile with the arrow until the game is won, and gives the aims that were shown on the way. */
async function tapAlong(game, before = async () => {}) {
  const aims = [];
  while (!(await game.board.evaluate((board) => board.classList.contains("won")))) {
    await before();
    const advised = game.board.locator(".advised");
    await advised.waitFor();
    const state = await game.board.getAttribute("data-state");
    aims.push(...(await game.page.locator(".coach h2").allTextContents()));
    await advised.click();
    await expect(game.board).not.toHaveAttribute("data-state", state);
  }
  return [...new Set(aims)];
}

test("the first lesson goes through the whole method on a phone, and over a reload", async ({
  game,
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await game.open();
  await game.click("New game", /^First lesson/);
  await expect(coach(page)).toContainText("Put the tiles in order");
  await expect(page.locator(".end.goal")).toBeInViewport({ ratio: 0.99 });
  await page.reload();
  await expect(coach(page).locator(".move")).toBeInViewport({ ratio: 1 });
  await expect(game.board.locator(".aim")).toHaveText("1");
  await game.isAccessible();
  const aims = await tapAlong(game);
  expect(aims.map((aim) => aim.split(" ")[0]).join(" ")).toBe("Bring Park Bring Turn Bring Turn Turn");
  await expect(game.win).toContainText("the whole method");
});

test("the coach gives the reason before the move, and follows a player who strays", async ({
  game,
  page,
}) => {
  await game.open(tiles("1 2 5/4 0 6/3 7 8", NEAR.goal));
  await game.click("Hint", "Teach me");
  await expect(coach(page)).toContainText(/Park 2.*2 is at home, but has to leave/);
  await expect(game.board.locator(".advised")).toHaveCount(0);
  await game.press("U L");
  await expect(coach(page)).toContainText("Bring 1 to its place");
  await game.press("z z");
  await expect(coach(page)).toContainText("Park 2");
  await game.press("h");
  await expect(game.board.locator(".advised")).toHaveCount(1);
  await expect(coach(page)).toContainText("to walk the gap round");
  await game.click("Stop the coach");
  await expect(game.board.locator(".aim, .advised")).toHaveCount(0);
});

test("Huarong Dao is taught by milestones @static", async ({ game, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await game.open(CLASSIC, IN_TAB);
  await game.click("Hint", "Teach me");
  await expect(coach(page)).toContainText("Cao Cao");
  await expect(coach(page).getByRole("img")).toBeInViewport();
  await expect(game.board).toBeInViewport({ ratio: 0.99 });
});

test("a level earns stars, leads on, and is kept in every tab and in an export", async ({
  game,
  page,
  context,
}) => {
  await game.open();
  const other = await context.newPage();
  await other.goto(game.url);
  await page.bringToFront();
  await game.click("New game", /^Campaign/);
  await game.isAccessible();
  await game.click("Play level 1");
  await game.shows(LEVELS[0].puzzle.text);
  await tapAlong(game, () => game.press("h"));
  await expect(stars(game)).toHaveText("★☆☆");
  await game.click("Try again");
  await game.press("R R D");
  await expect(stars(game)).toHaveText("★★★");
  await game.click("Next level");
  await expect(page.locator(".level-banner")).toContainText("Level 2");

  await other.bringToFront();
  await expect(async () => {
    await other.keyboard.press("Escape");
    await other.getByRole("button", { name: "New game" }).click();
    await expect(other.getByRole("dialog")).toContainText("★ 3 of 150", { timeout: 500 });
  }).toPass();
  await other.close();
  await game.click("Records");
  const exported = await game.download(/^Export/);
  expect(JSON.parse(exported).progress).toContain("campaign tiles-1 3");
  await game.upload(/^Import/, JSON.stringify({ ...JSON.parse(exported), progress: ["campaign maze-1 2"] }));
  await expect(game.dialog.getByRole("alert")).not.toBeEmpty();
  await game.press("Escape");
  await game.click("Levels");
  await expect(game.dialog).toContainText("★ 5 of 600");
  await game.click(/^Level 11,/);
  await expect(game.board.locator(".car")).toHaveCount(3);
});

test("another try earns full stars, after the coach and after the Lab", async ({ game }) => {
  await game.open();
  await game.click("New game", /^Campaign/, "Play level 1", "Lab", "Manual", "Hint", "Teach me");
  await game.press("R R D");
  await expect(stars(game)).toHaveText("★☆☆");
  await game.click("Try again");
  await game.press("R R D");
  await expect(stars(game)).toHaveText("★★★");
});

test("choosing the daily puzzle again resumes it, or shows its line to share", async ({ game, page }) => {
  const category = "daily eight 2027-01-01";
  await page.clock.setFixedTime(new Date(2027, 0, 1, 12));
  await game.open(NEAR, { category, moves: ["D", "D"] });
  await game.click("New game", /^Daily puzzle/);
  await game.press("R R");
  await expect(stars(game)).toHaveText("★★★");
  await page.reload();
  await game.click("New game", /^Daily puzzle/);
  await expect(game.win).toContainText("2027-01-01 ★★★ 4 moves");
});

test("every level's par is its proved distance @modules", async ({ game, page }) => {
  await game.open();
  const reports = await page.evaluate(async (levels) => {
    const { request } = await import("./shell/engine.js");
    const found = [];
    for (const { puzzle } of levels)
      found.push((await request(puzzle, { kind: "solve", moves: "", method: {}, watch: 0 })).report);
    return found;
  }, LEVELS);
  expect(reports.map(({ length, optimal }) => optimal && length)).toEqual(LEVELS.map(({ par }) => par));
});

test("the daily puzzle goes by the date alone, and makes a streak @static", async ({ game, page }) => {
  await page.clock.setFixedTime(new Date(2027, 0, 1, 12));
  await game.open();
  for (const [day, board] of [
    [1, "5 7 2/8 0 1/4 6 3"],
    [2, "7 3 1/5 2 6/8 4 0"],
  ]) {
    await page.clock.setFixedTime(new Date(2027, 0, day, 12));
    await game.click("New game", /^Daily puzzle/);
    await game.shows(board);
    await tapAlong(game, () => game.press("h"));
    await expect(game.win).toContainText(new RegExp(`2027-01-0${day} ★☆☆ 18 moves.*Days in a row: ${day}`));
  }
  for (const tab of ["15-puzzle", "Huarong Dao", "Maze"]) {
    await game.click(tab, "New game", /^Daily puzzle/);
    await expect(page.locator(".play-area")).toContainText("Daily puzzle, 2027-01-02");
  }
  // Players on different releases must get the same puzzles.
  const digest = async () => {
    const { games } = JSON.parse(await page.evaluate(() => localStorage.getItem("huarong")));
    const texts = ["fifteen", "blocks", "maze"].map((id) => games[id]?.puzzle.text);
    return createHash("sha256").update(texts.join()).digest("hex").slice(0, 16);
  };
  await expect.poll(digest).toBe("24ba9772870bb26e");
});

test("a photo is cropped and kept, and a bad one is explained @static", async ({ game, page }) => {
  await game.open(TEXTBOOK);
  const photo = await page.screenshot();
  await game.click("New game", /^Picture tiles/, "Lanterns");
  await expect(game.board).toHaveAttribute("data-pictured");
  await game.upload("Open a photo…", "not a picture");
  await expect(game.dialog.getByRole("alert")).toContainText("cannot read that file");
  await game.upload("Open a photo…", Buffer.alloc(31 << 20));
  await expect(game.dialog.getByRole("alert")).toContainText("over 30 MB");
  await game.upload("Open a photo…", photo);
  await game.field("Zoom").fill("0.5");
  await game.click("Use this part");
  await expect(game.button("Your photo")).toHaveAttribute("aria-pressed", "true");
  await game.field(/^Show the numbers/).uncheck();
  await page.reload();
  await expect(game.board).toHaveAttribute("data-pictured");
  await expect(tile(game, 1).locator("span")).toHaveCSS("font-size", "0px");
});

test("a photo that storage will not take loses no game", async ({ game, page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await game.open(TEXTBOOK, { moves: ["U"] });
  await game.click("New game", /^Picture tiles/);
  await game.upload("Open a photo…", await page.screenshot());
  await game.click("Use this part");
  await expect(game.dialog.getByRole("alert")).toContainText("no room");
  await expect(game.board).toHaveAttribute("data-pictured");
  await page.reload();
  await expect(game.moves).toHaveText("1");
  await expect(game.board).not.toHaveAttribute("data-pictured");
});

test("pointing moves tiles, pushes are counted, and a review has splits", async ({ game, page }) => {
  await game.open(NEAR, { settings: { hover: true, pushes: true } });
  await tile(game, 4).hover();
  await game.shows("1 2 3/4 5 6/0 7 8");
  await tile(game, 8).hover();
  await expect(game.moves).toHaveText("4");
  await expect(page.locator(".counters .pushes dd")).toHaveText("2");
  await game.win.getByRole("button", { name: "Review" }).click();
  await expect(game.dialog.locator(".splits")).toContainText(/Row 1.*1 move.*Row 3.*2 moves/);
});

test("a burst of keys loses none, and each buzzes until that is turned off", async ({ game, page }) => {
  await page.addInitScript(() => {
    window.buzzes = 0;
    navigator.vibrate = () => ++window.buzzes;
  });
  await game.open(tiles("1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12", ORDERED));
  await game.click("Restore display");
  await game.press(Array(20).fill("L R").join(" "));
  await expect(game.moves).toHaveText("40");
  await game.click("Settings");
  await game.field("Vibrate at each move").uncheck();
  await game.press("Escape L");
  await expect(game.moves).toHaveText("41");
  expect(await page.evaluate(() => window.buzzes)).toBe(40);
});

test("the average of twelve leaves out the best and the worst", async ({ game }) => {
  const seconds = [1, 99, ...Array(10).fill(7)];
  const result = (time, date) => ({
    family: "tiles",
    category: "3x3 easy",
    date,
    milliseconds: 1000 * time,
    moves: 9,
  });
  await game.open(TEXTBOOK, { results: seconds.map(result) });
  await game.click("Records");
  await expect(game.dialog.getByRole("cell").last()).toContainText("7.0");
});

test("a replay is saved as an animation that ends where it did", async ({ game, page }) => {
  await game.open(NEAR, { moves: ["D", "D"] });
  await game.click("Share");
  const drawing = String(await game.download("Save your moves as an animation"));
  await page.goto("about:blank");
  await page.setContent(drawing);
  const tops = await page.evaluate(() => {
    const picture = document.querySelector("svg");
    const top = (name) =>
      [...picture.querySelectorAll("text")].find((text) => text.textContent === name).getBoundingClientRect()
        .top;
    picture.pauseAnimations();
    return [0, 3].map((seconds) => {
      picture.setCurrentTime(seconds);
      return Math.round(top("4") - top("5"));
    });
  });
  expect(tops).toEqual([64, 0]);
});

test("stored stars, a coach and a picture open whole", async ({ game, page }) => {
  await game.store(readFileSync(new URL("../fixtures/saved-v1-progress.json", import.meta.url), "utf8"));
  await game.open();
  await expect(page.locator(".level-banner")).toContainText(/Level 1.*★★☆/);
  await expect(coach(page)).toContainText("Turn");
  await expect(game.board).toHaveAttribute("data-pictured");
});
