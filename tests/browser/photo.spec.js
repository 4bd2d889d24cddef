// From a photo to its answer, on a phone.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { boxOf, expect, test } from "./fixtures.js";
import { ROOT } from "./hosts.js";
import { SMALL } from "./maze.js";
import { CARS, chooseInSolveMine, drawnMaze, isReadyToSolve, photoFixture } from "./photo.js";
import { TEXTBOOK } from "./tiles.js";

const TILES = photoFixture("tiles-exif-turned.jpg");
const STORED = JSON.parse(readFileSync(join(ROOT, "tests", "fixtures", "photo-v1.json"), "utf8"));

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });
test.beforeEach(({ game }) => game.open(TEXTBOOK));

const says = (game, text) => expect(game.dialog.getByRole("status")).toContainText(text);
const cell = (game, row, column) => game.button(new RegExp(`^Row ${row}, column ${column}:`));
const key = (game, name) => game.dialog.locator(".corrections").getByRole("button", { name, exact: true });

/** Waits for the cells to be read as these numbers, with a `?` after each that is in doubt. */
async function readsNumbers(game, numbers) {
  const labels = (cells) => cells.map((element) => element.getAttribute("aria-label").split(": ")[1]);
  const read = async () => (await game.dialog.locator(".cells button").evaluateAll(labels)).join(" ");
  await expect.poll(read).toBe(numbers.replaceAll("?", ", in doubt").replace("0", "Blank"));
}

/** Stores a photo with its draft, as an earlier visit would have. */
async function storePhoto(page, bytes, draft) {
  const store = async ([record, bytes, draft]) => {
    localStorage.setItem("huarong-draft-v1:photo:own", JSON.stringify(draft));
    const opening = indexedDB.open("huarong-photo-v1");
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
    const transaction = opening.result.transaction("photos", "readwrite");
    transaction.objectStore("photos").put({ ...record, bytes: new Uint8Array(bytes).buffer }, "draft:own");
    await new Promise((oncomplete) => Object.assign(transaction, { oncomplete }));
  };
  await page.evaluate(store, [STORED.record, [...bytes], draft]);
}

/** Drags the rings to places in a picture of this width. */
async function dragCorners(game, width, places) {
  const frame = await boxOf(game.dialog.locator(".photo-frame"));
  const { mouse } = game.page;
  for (const [index, [x, y]] of places.entries()) {
    await game.dialog.locator(".handle").nth(index).hover();
    await mouse.down();
    await mouse.move(frame.x + (x * frame.width) / width, frame.y + (y * frame.width) / width);
    await expect(game.dialog.locator(".loupe")).toBeVisible();
    await mouse.up();
  }
}

test("a photograph is followed to the last move @static", async ({ game, page }) => {
  await game.click("Solve mine");
  await expect(game.dialog.locator("input[capture=environment]")).toHaveAttribute("accept", "image/*");
  await game.upload("Take a photo", CARS);
  await isReadyToSolve(game);
  await expect(cell(game, 3, 3)).toHaveAccessibleName(/Red car/);
  for (const part of [game.dialog.locator(".reading"), game.button("Solve it")])
    await expect(part).toBeInViewport({ ratio: 1 });
  await game.click("Solve it");
  await expect(page.locator(".callout")).toContainText("move 1 of 3");
  await game.click("Next move", "Next move", "Next move");
  await game.shows(/^.{18}AA/);
  await expect(game.button("Next move")).toBeDisabled();
});

test("a picture given to an editor is read upright, and another goal is only offered", async ({
  game,
  page,
}) => {
  await game.click("Set the start");
  await game.upload("Open a file…", TILES);
  await readsNumbers(game, "4 2 7 8 1 3 6 0 5");
  await says(game, "cannot be put in order");
  await expect(game.button("Solve it")).toBeDisabled();
  await game.click(/^Use the goal “Spiral”/);
  await game.shows("4 2 7/8 1 3/6 0 5");
  await expect(page.locator(".callout")).toContainText("move 1 of");
});

test("doubts are put right, and the work outlasts closing and a reload", async ({ game, page }) => {
  await storePhoto(page, TILES, STORED.board);
  await game.click("Solve mine", "Go back to your last photo");
  await readsNumbers(game, "4 2 1? 3? 7? 8? 6 0 5");
  await says(game, "4 left");
  await game.isAccessible();
  // The first doubt is selected already, so one tap settles it.
  await key(game, "7").click();
  await readsNumbers(game, "4 2 7 3? 1? 8? 6 0 5");
  await cell(game, 2, 2).click();
  await key(game, "✓ OK").click();
  await game.click("Close");
  await page.reload();
  await game.click("Solve mine", "Go back to your last photo");
  await readsNumbers(game, "4 2 7 3? 1 8? 6 0 5");
  await key(game, "8").click();
  await readsNumbers(game, "4 2 7 8 1 3 6 0 5");
  await game.dialog.getByRole("button", { name: "Undo" }).click();
  await readsNumbers(game, "4 2 7 3? 1 8? 6 0 5");
  await game.click("Discard");
  expect(await page.evaluate(() => localStorage.getItem("huarong-draft-v1:photo:own"))).toBeNull();
});

test("Huarong Dao on its side is turned, and a piece is corrected", async ({ game }) => {
  await chooseInSolveMine(game, photoFixture("blocks-sideways.jpg"));
  await says(game, "lies on its side");
  await game.click("Turn");
  await isReadyToSolve(game);
  await cell(game, 1, 2).click();
  await key(game, "Piece, 2 wide and 1 high").click();
  await expect(cell(game, 2, 2)).toHaveAccessibleName(/Piece, 2 wide and 1 high/);
  await expect(game.button("Solve it")).toBeDisabled();
  await cell(game, 1, 2).click();
  await key(game, "Piece, 2 wide and 2 high").click();
  await game.click("Solve it");
  await game.shows(/^\.(.)\1(.)\/(.)\1\1\2\/\3(.)\4.\/\..(.)(.)\/..\5\6$/);
});

test("corners that are dragged are enough to go on, and the photo outlasts a reload", async ({
  game,
  page,
}) => {
  // The first look finds nothing, as it may in a poor photograph.
  await page.route("**/api/v1/boards", (route) => route.fulfill({ json: [] }), { times: 1 });
  await chooseInSolveMine(game, CARS);
  await says(game, "No puzzle was found");
  await dragCorners(game, 460, [[300, 300]]);
  await says(game, "One ring is inside");
  await expect(game.button("Read it")).toBeDisabled();
  await dragCorners(game, 460, [
    [58, 156],
    [299, 58],
    [399, 305],
    [123, 370],
  ]);
  await page.keyboard.press("Shift+ArrowDown");
  await game.isAccessible();
  await page.reload();
  await game.click("Solve mine", "Go back to your last photo");
  const sent = page.waitForRequest("**/api/v1/boards");
  await game.click("Read it");
  const lastY = Number((await sent).postDataJSON().hints.corners.split(",").at(-1));
  expect(Math.abs(lastY - 402)).toBeLessThan(8);
  await isReadyToSolve(game);
});

test("of two boards, the user chooses one", async ({ game, page }) => {
  const { reading } = STORED.board.content.work;
  const other = { ...reading, corners: reading.corners.map(([x, y]) => [x / 4, y / 4]), doubts: [] };
  await page.route("**/api/v1/boards", (route) => route.fulfill({ json: [reading, other] }));
  await chooseInSolveMine(game, TILES);
  await says(game, "two boards");
  await game.click("Board 2");
  await readsNumbers(game, "4 2 1 3 7 8 6 0 5");
});

test("a picture with no puzzle, and a file that is no picture, are explained @static", async ({
  game,
  page,
}) => {
  await chooseInSolveMine(game, "not a picture");
  await says(game, "cannot read that file as a picture");
  await game.upload("Retake", await drawnMaze(page, ["."], { width: 640, height: 480 }));
  await says(game, "No puzzle was found");
  await expect(game.button("Read it")).toBeEnabled();
});

test("a reading can be cancelled", async ({ game, page }) => {
  await page.route("**/api/v1/boards", () => {});
  const sent = page.waitForRequest("**/api/v1/boards");
  await chooseInSolveMine(game, CARS);
  await sent;
  await expect(game.dialog.getByRole("progressbar")).toBeVisible();
  await Promise.all([page.waitForEvent("requestfailed"), game.click("Cancel")]);
  await says(game, "Drag the four rings");
});

test("a maze's thin walls are kept in a large screenshot, and so is the picture @static", async ({
  game,
  page,
}) => {
  const rows = ["#.#######", ...SMALL.text.split("\n").slice(1, -1), "#######.#"];
  await chooseInSolveMine(
    game,
    await drawnMaze(page, rows, { width: 1920, height: 1080, wall: 1, room: 39 }),
  );
  await says(game, "The path is drawn");
  await game.click("Corners", "Read it");
  await says(game, "The path is drawn");
  await game.click("Close", "Solve mine", "Go back to your last photo");
  await says(game, "The path is drawn");
  await game.click("Solve it");
  await expect(game.board).toHaveAccessibleName(/9 cells wide and 7 high.*7,6/);
  await expect(page.locator(".callout")).toContainText("of 12");
});

test("a stored maze opens with its taps", async ({ game, page }) => {
  const picture = await drawnMaze(page, SMALL.text.split("\n"), {
    width: 260,
    height: 220,
    wall: 20,
    room: 20,
  });
  await storePhoto(page, picture, STORED.maze);
  await game.click("Solve mine");
  await game.dialog.getByRole("button", { name: "Maze" }).click();
  await says(game, "The path is drawn");
  await game.click("It is not a maze");
  await expect(game.dialog).toHaveAccessibleName("Your photo");
});
