// The maze's editor.

import { expect, test } from "./fixtures.js";
import { field, looks, SMALL, stroke, TAB } from "./maze.js";

/** Opens the editor, and gives its parts. */
async function edit(game, puzzle) {
  await game.open(puzzle, TAB);
  await game.click("Set the start");
  const verdict = game.dialog.getByRole("status");
  return {
    canvas: game.dialog.getByRole("application"),
    box: game.field("Type or paste"),
    finds: (text) => expect(verdict).toContainText(text),
  };
}

test("the path follows walls, terrain and dragged ends", async ({ game, page }) => {
  const { canvas, box, finds } = await edit(game, field(5, "0,0", "4,0"));
  await finds("takes 4 moves");
  await stroke(canvas, "2,0", "2,4");
  await finds("No path");
  await stroke(canvas, "2,3");
  await finds("takes 10 moves");
  await looks(canvas, "2,3", "path");
  await game.click("Terrain");
  await stroke(canvas, "2,1");
  await game.field("Terrain's cost").selectOption("2");
  await stroke(canvas, "2,1");
  await finds("costs 7, in 6 moves");
  await game.isAccessible();
  await stroke(canvas, "4,0", "4,3");
  await finds("takes 7 moves");
  await expect(box).toHaveValue("S.#..\n..2..\n..#..\n....G\n..#..");
  await game.dialog.getByRole("button", { name: "Undo" }).click();
  await expect(game.field("Goal (column,row)")).toHaveValue("4,0");
  await game.field("Diagonal moves").selectOption("always");
  await finds("costs 5.83");
  await game.click("Use this puzzle");
  await expect(page.locator(".counters .cost")).toBeVisible();
  await game.press("3");
  await game.shows("1,1");
});

test("the shortest line at any angle is shown beside the path", async ({ game }) => {
  const { canvas, finds } = await edit(game, field(5, "0,0", "4,3"));
  await game.dialog.getByLabel("Show the shortest line").check();
  await finds("takes 7 moves. The dashed line is 5.00 long.");
  await looks(canvas, "1,1", "goal", [0.3, 0.1]);
  await stroke(canvas, "2,0", "2,3");
  await finds("The dashed line is 6.39 long.");
  await game.click("Terrain");
  await stroke(canvas, "0,4");
  await finds("needs a maze with no terrain");
});

test("the keyboard paints, but never over an end", async ({ game }) => {
  const { canvas, box } = await edit(game, field(3, "0,0", "2,2"));
  await canvas.focus();
  await game.press("Space R Space D Enter");
  await expect(box).toHaveValue("S#.\n.#.\n..G");
  await game.click("Start");
  await canvas.focus();
  await game.press("Space L Space");
  await expect(box).toHaveValue(".#.\nS#.\n..G");
});

test("text is read as the command line reads it, and a fault is named", async ({ game }) => {
  const { box, finds } = await edit(game, SMALL);
  await box.fill("S..\n..?\n..G");
  await finds("line 2, column 3");
  await expect(game.button("Use this puzzle")).toBeDisabled();
  await box.fill("[[1,1,0],[0,1,1]]");
  await finds("is a wall");
  await game.field("The wall in a 0/1 matrix").selectOption("0");
  await finds("takes 3 moves");
  await game.field("Goal (column,row)").fill("r0c1");
  await game.press("Tab");
  await finds("takes 1 move");
  await box.fill(`S${".".repeat(1100)}G`);
  await finds("too large for the page");
});

test("a dropped picture and a map without ends are opened", async ({ game }) => {
  const { box, finds } = await edit(game, SMALL);
  await game.dialog.evaluate(async (dialog) => {
    const canvas = new OffscreenCanvas(4, 3);
    const pen = canvas.getContext("2d");
    pen.fillRect(0, 0, 4, 3);
    pen.clearRect(1, 0, 1, 2);
    pen.clearRect(2, 1, 1, 2);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await canvas.convertToBlob()], "maze.png"));
    dialog.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(box).toHaveValue("#S##\n#..#\n##G#");
  await game.upload("Open a file…", "type octile\nheight 3\nwidth 4\nmap\n@@..\n@...\n...@\n");
  await finds("An end was not marked");
  await expect(box).toHaveValue("##S.\n#...\n..G#");
  await expect(game.field("Diagonal moves")).toHaveValue("clear");
});

test("the editor generates a maze of the size asked for", async ({ game }) => {
  const { box } = await edit(game, SMALL);
  await game.field("Rooms across").fill("6");
  await game.field("Generator").selectOption("wilson");
  await game.click("Generate");
  await expect(box).toHaveValue(/^#{13}\n#S(.*\n){5}#{13}$/);
  await game.click("Use this puzzle");
  await expect(game.board).toHaveAccessibleName(/13 cells wide and 7 high/);
});

/** Pastes a JPEG of some rows of cells, each 20 pixels square, inside a margin of two more. */
function pastePicture(page, rows) {
  return page.evaluate(async (rows) => {
    const canvas = new OffscreenCanvas(20 * (rows[0].length + 4), 20 * (rows.length + 4));
    const pen = canvas.getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = "black";
    for (const [y, row] of rows.entries())
      for (const [x, cell] of [...row].entries())
        if (cell === "#") pen.fillRect(40 + 20 * x, 40 + 20 * y, 20, 20);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob({ type: "image/jpeg" })], "mine.jpg"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, rows);
}

test("a pasted picture gets its path, is saved, and is played", async ({ game, page }) => {
  const { canvas, box, finds } = await edit(game, field(3, "0,0", "2,2"));
  await pastePicture(page, ["#.#######", ...SMALL.text.split("\n").slice(1, -1), "#######.#"]);
  await finds("The path is drawn");
  await expect(game.dialog).toContainText("the margin");
  await looks(canvas, "110,130", "path");
  await game.isAccessible();
  const saved = await game.download("Save picture");
  await game.click("Close picture");
  await expect(box).toHaveValue("S..\n...\n..G");
  await game.upload("Open a file…", saved);
  await expect(game.dialog).toContainText("as huarong draws them");
  await game.click("Use this puzzle");
  await game.shows("1,0");
  await expect(game.board).toHaveAccessibleName(/9 cells wide and 7 high.*7,6/);
});

test("ends that are not found are tapped, and a tap is undone", async ({ game, page }) => {
  const { canvas, box, finds } = await edit(game, field(3, "0,0", "2,2"));
  await pastePicture(page, SMALL.text.split("\n"));
  await finds("Tap the start");
  await expect(game.button("Use this puzzle")).toBeDisabled();
  await stroke(canvas, "70,70");
  await finds("Tap the goal");
  await stroke(canvas, "190,70");
  await finds("The path is drawn");
  await game.dialog.getByRole("button", { name: "Undo" }).click();
  await finds("Tap the goal");
  // This one is on the outer wall.
  await stroke(canvas, "210,150");
  await finds("The path is drawn");
  await game.click("Edit as a grid");
  await finds("takes 10 moves");
  await expect(box).toHaveValue(/^#{9}\n#S.*G#\n#{9}$/s);
});
