// People's own files in the editors, and maps of real costs.

import { expect, test } from "./fixtures.js";
import { field, looks, SMALL, stroke, TAB } from "./maze.js";

const finds = (game, text) => expect(game.dialog.getByRole("status")).toContainText(text);

test("a file of tiles in GBK brings its goal", async ({ game }) => {
  await game.open({ family: "tiles", text: "123/456/708" });
  await game.click("Set the start");
  // The title is 初始状态.
  const title = Buffer.from([0xb3, 0xf5, 0xca, 0xbc, 0xd7, 0xb4, 0xcc, 0xac]);
  const boards = Buffer.from("\r\n2 8 3\r\n1 6 4\r\n7 0 5\r\n\r\n1 2 3\r\n8 0 4\r\n7 6 5\r\n");
  await game.upload("Open a file…", Buffer.concat([title, boards]));
  await expect(game.dialog.locator("textarea")).toHaveValue(/^初始状态/);
  await game.click("Use this puzzle");
  await game.shows("2 8 3/1 6 4/7 0 5");
});

test("a maze of unknown symbols is read once its legend is given", async ({ game }) => {
  await game.open(SMALL, TAB);
  await game.click("Set the start");
  await game.field("Type or paste").fill("mwc\nfwf\nfff");
  await finds(game, "--legend");
  await game.field("--legend").fill("wall=w,open=f,start=m,goal=c");
  await game.press("Tab");
  await finds(game, "takes 6 moves");
});

test("real costs are read, painted over, undone, and kept in a draft", async ({ game, page }) => {
  await game.open(SMALL, TAB);
  await game.click("Set the start");
  const box = game.field("Type or paste");
  await box.fill("1,0.25,1\n2.5,0.5,1.5");
  await finds(game, "costs 2.25");
  await stroke(game.dialog.getByRole("application"), "1,1");
  await finds(game, "costs 2.75");
  await expect(box).toHaveValue("S,0.25,1\n2.5,inf,1.5");
  await game.dialog.getByRole("button", { name: "Undo" }).click();
  await finds(game, "costs 2.25");
  await page.reload();
  await game.click("Set the start");
  await expect(box).toHaveValue("S,0.25,1\n2.5,0.5,1.5");
  await game.click("Use this puzzle");
  await game.press("R D");
  await expect(page.locator(".counters .cost")).toContainText("0.75");
});

test("of several goals the nearest is kept, and water stays water", async ({ game }) => {
  await game.open(SMALL, TAB);
  await game.click("Set the start");
  await game.upload("Open a file…", '{"maze":"......","start":"3,0","goal":"0,0 5,0","goals":"all"}');
  await finds(game, "the nearest was kept");
  await finds(game, "takes 2 moves");
  await game.upload("Open a file…", "type octile\nheight 1\nwidth 3\nmap\n.W.\n");
  await finds(game, "No path");
  await expect(game.field("Type or paste")).toHaveValue("S~G");
});

test("the field is a heat map, which is hidden again for playing by hand", async ({ game }) => {
  await game.open(field(7, "0,0", "6,6"), { ...TAB, mode: "machine" });
  const corner = [0.08, 0.92];
  await looks(game.board, "1,0", "floor", corner);
  await expect(game.page.locator(".maze-bar .legend")).toBeHidden();
  await game.field("Distances").check();
  await looks(game.board, "1,0", "far", corner);
  await looks(game.board, "6,6", "near", corner);
  await game.isAccessible();
  await game.click("Manual");
  await looks(game.board, "1,0", "floor", corner);
});
