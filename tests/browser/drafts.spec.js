// The editors lose nothing, and read what is typed against what they show.

import { readFileSync } from "node:fs";
import { blocks, CLASSIC, IN_TAB } from "./blocks.js";
import { expect, Game, test } from "./fixtures.js";
import { maze, SMALL, TAB } from "./maze.js";
import { TEXTBOOK } from "./tiles.js";

const FIXTURE = JSON.parse(readFileSync(new URL("../fixtures/drafts-v1.json", import.meta.url), "utf8"));

const partsOf = ({ dialog }) => ({
  box: dialog.locator("textarea"),
  note: dialog.getByRole("note"),
  finds: (text) => expect(dialog.getByRole("status")).toContainText(text),
});

async function edit(game, puzzle, options) {
  await game.open(puzzle, options);
  await game.click("Set the start");
  return partsOf(game);
}

const draftKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")));

for (const [puzzle, options, sound, verdict, refused, state] of [
  [TEXTBOOK, {}, "1 2 3\n8 4 0\n7 6 5", "can be reached", "1 2 3\n8", "1 2 3/8 4 0/7 6 5"],
  [CLASSIC, IN_TAB, "AA..\nAA..\n....\n....\n...B", "in 1 move", "Q.Q\n...", "AA../AA../..../..../...B"],
  [SMALL, TAB, "#S.\n#.G", "takes 2 moves", "#S?\n#.G", "1,0"],
]) {
  test(`a draft of ${puzzle.family} is kept until it is discarded or used`, async ({ game, page }) => {
    const { box, note, finds } = await edit(game, puzzle, options);
    const untouched = await box.inputValue();
    await expect(game.button("Discard")).toBeDisabled();
    await box.fill(sound);
    await finds(verdict);
    await game.press("Escape");
    await game.click("Set the start");
    await expect(box).toHaveValue(sound);
    await box.fill(refused);
    await page.reload();
    await game.click("Set the start");
    await expect(box).toHaveValue(refused);
    await expect(note).toContainText("draft is back");
    await expect(game.button("Use this puzzle")).toBeDisabled();
    await game.click("Discard");
    await expect(box).toHaveValue(untouched);
    await expect(note).toBeHidden();
    expect(await draftKeys(page)).toEqual([]);
    await box.fill(sound);
    await finds(verdict);
    await game.click("Use this puzzle");
    await game.shows(state);
    await expect.poll(() => draftKeys(page)).toEqual([]);
  });
}

for (const [puzzle, options, first, second, state] of [
  [TEXTBOOK, {}, "1 2 3\n8 4 0\n7 6 5", "1 2 3\n0 8 4\n7 6 5", "1 2 3/0 8 4/7 6 5"],
  [SMALL, TAB, "#S.\n#.G", "#.S\n#.G", "2,0"],
]) {
  test(`a change to ${puzzle.family} while Use waits for the engine is not lost`, async ({ game }) => {
    await game.intercept();
    const { box } = await edit(game, puzzle, options);
    const release = await game.hold(({ ask }) => ask.kind === "inspect");
    await box.fill(first);
    await game.click("Use this puzzle");
    await box.fill(second);
    release();
    await game.shows(state);
  });
}

test("drafts of version 1 come back, and an older tab leaves a newer draft alone", async ({
  game,
  page,
  context,
}) => {
  await game.open(TEXTBOOK);
  await page.evaluate((drafts) => {
    for (const [key, entry] of Object.entries(drafts)) localStorage.setItem(key, JSON.stringify(entry));
  }, FIXTURE);
  await game.click("Set the goal");
  await expect(game.dialog.locator(".slot .tile")).toHaveText(["2", "8"]);
  const other = new Game(await context.newPage(), game.url);
  await other.open();
  await other.click("Set the start", "3");
  await game.press("Escape");
  await game.click("Set the start");
  await expect(game.dialog.locator(".slot .tile")).toHaveText(["2", "8", "3"]);
  await game.press("Escape");
  await game.click("Maze", "Set the start");
  await expect(game.field("Start (column,row)")).toHaveValue("1,0");
  await partsOf(game).finds("the goal, 2,1, is a wall");
});

test("tiles keep a chosen goal while a start is typed, and say when it cannot be solved", async ({
  game,
}) => {
  const { box, finds } = await edit(game, TEXTBOOK, { goalChosen: true });
  await box.fill("1 2 3 0");
  await expect(game.dialog.locator(".slot")).toHaveCount(4);
  await box.fill("1 2 3 0 8 4 7 5 6");
  await finds("cannot be solved. If you copied it, look for a mistyped tile");
  await game.click("Goal");
  await expect(box).toHaveValue("1 2 3\n8 0 4\n7 6 5");
});

test("pasted rows keep the lanes, and no goal that means another piece", async ({ game }) => {
  const { box, finds } = await edit(game, CLASSIC, IN_TAB);
  const lanes = game.dialog.getByRole("checkbox");
  await box.fill("ABBC\nABBC\nDEEF\nDGHF\nI..J");
  await finds("Solvable in 81 moves");
  await box.fill("AA..\n..B.\n..B.");
  await finds("There is no goal yet");
  await lanes.check();
  await expect(box).toHaveValue("AA..\n..B.\n..B.");
  await box.fill("AA..\n..B.\n..B. -> ....\n....\nAA..");
  await finds("Unsolvable");
  await expect(lanes).toBeChecked();
});

test("a goal of one's own outlasts a half-typed start", async ({ game }) => {
  const { box, finds } = await edit(game, blocks("A../...", ".../..A"), IN_TAB);
  await box.fill("A.\n..");
  await finds("There is no goal yet");
  await box.fill("AB.\n...");
  await finds("Solvable in 1 move");
});

test("the ends' fields rescue a refused maze", async ({ game }) => {
  const { box, finds } = await edit(game, SMALL, TAB);
  const name = async (end, cell) => {
    await game.field(`${end} (column,row)`).fill(cell);
    await game.press("Tab");
  };
  await box.fill("1 0 0\n0 0 0\n0 0 1");
  await finds("the start, 0,0, is a wall");
  await game.field("Diagonal moves").selectOption("clear");
  await name("Start", "1,0");
  await finds("the goal, 2,2, is a wall");
  await name("Goal", "1,2");
  await finds("takes 2 moves");
  await game.click("Use this puzzle");
  await expect(game.board).toHaveAccessibleName(/3 cells wide and 3 high/);
});

test("terrain under an end outlasts a change to the text", async ({ game }) => {
  const { box, finds } = await edit(game, maze(["....", ".7.9", "...."], "1,1", "3,1"), TAB);
  await finds("costs 10");
  await box.fill((await box.inputValue()).replace("....", "#..."));
  await game.click("Use this puzzle");
  await game.click("Set the start");
  await expect(box).toHaveValue("#...\n.7.9\n....");
  await finds("costs 10");
});

test("a foggy maze that was seen in the editor sets no record", async ({ game }) => {
  await edit(game, maze(["..."], "0,0", "2,0"), { ...TAB, settings: { fog: true } });
  await game.press("Escape");
  await expect(game.dialog).toBeHidden();
  await game.press("R R");
  await expect(game.win).toContainText("set no record");
});
