// The page's own limits: at each, just over it, and far over it.

import { deflateSync } from "node:zlib";
import { expect, savedWith, test } from "./fixtures.js";
import { SMALL, TAB } from "./maze.js";
import { TEXTBOOK } from "./tiles.js";

const MEGABYTE = 1 << 20;

/** Types each size into the editor, with one that fits before every one that does not. */
async function typeSizes(game, [most, ...over], write, refusal) {
  await game.click("Set the start");
  for (const size of over) {
    await game.field("Type or paste").fill(write(most));
    await expect(game.button("Use this puzzle")).toBeEnabled();
    await game.field("Type or paste").fill(write(size));
    await expect(game.dialog).toContainText(refusal);
    await expect(game.button("Use this puzzle")).toBeDisabled();
  }
}

test("the side of a board", async ({ game }) => {
  await game.open(TEXTBOOK);
  const solved = (side) =>
    Array.from({ length: side * side }, (_, cell) => (cell + 1) % (side * side)).join(" ");
  await typeSizes(game, [12, 13, 64], solved, "up to 12×12");
});

test("the side of a maze", async ({ game }) => {
  await game.open(SMALL, TAB);
  await typeSizes(
    game,
    [1024, 1025, 16_000],
    (side) => `S${".".repeat(side - 2)}G`,
    "too large for the page",
  );
});

test("a share code, once inflated", async ({ game, page }) => {
  const json = JSON.stringify({ version: 1, puzzle: TEXTBOOK, moves: "U" });
  for (const [size, words] of [
    [4 * MEGABYTE, "A shared game"],
    [4 * MEGABYTE + 1, "damaged"],
    [100 * MEGABYTE, "damaged"],
  ]) {
    await page.goto("about:blank");
    await page.goto(`${game.url}#huarong.${deflateSync(json.padEnd(size)).toString("base64url")}`);
    await game.says(words);
  }
});

test("an imported file", async ({ game }) => {
  await game.open(TEXTBOOK);
  await game.click("Records");
  const json = JSON.stringify(savedWith(TEXTBOOK));
  await game.upload("Import…", json.padEnd(20 * MEGABYTE + 1));
  await expect(game.dialog.getByRole("alert")).toContainText("larger than 20 MB");
  await game.upload("Import…", json.padEnd(20 * MEGABYTE));
  await expect(game.dialog).toContainText("Imported");
});
