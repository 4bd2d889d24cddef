// A course in the page: drawing a graph, doing an exercise, and printing.

import { inflateRawSync } from "node:zlib";
import { expect, Game, middleOf, test } from "./fixtures.js";
import { choose, expectLists, openLab } from "./lab.js";
import { TEXTBOOK } from "./tiles.js";

async function openGraphs(game) {
  await game.open();
  await game.click("Graphs");
  await game.says("418");
}

const offered = (page, name) =>
  page.locator("button.exercise-card").filter({ hasText: new RegExp(`^${name}`) });

test("Romania is searched on the map, and the other games stay out of the Lab", async ({ game, page }) => {
  await openGraphs(game);
  await game.press("R R");
  await expect(page.locator('[data-name="Sibiu"]')).toHaveAttribute("data-status", "taken");
  await expect(page.locator('[data-name="Fagaras"]')).toContainText("f=415");
  await game.isAccessible();
  await page.reload();
  await expect(page.locator('[data-name="Sibiu"]')).toHaveAttribute("data-status", "taken");
  await game.click("8-puzzle");
  await expect(game.button("Hint")).toBeVisible();
});

test("a graph is drawn, undone, kept over a reload, searched and audited", async ({ game, page }) => {
  await openGraphs(game);
  await game.click("Choose another", /^Your own/);
  const canvas = page.locator(".graph-canvas");
  const node = (name) => canvas.locator(`[data-name="${name}"] .disc`);
  const type = async (label, text) => {
    await game.dialog.getByLabel(label, { exact: true }).fill(text);
    await game.press("Enter");
  };
  await canvas.click({ position: { x: 80, y: 150 } });
  await canvas.click({ position: { x: 220, y: 80 } });
  await type("h", "9");
  await canvas.click({ position: { x: 360, y: 150 } });
  await expect(game.button("Use this puzzle")).toBeDisabled();
  await type("Name", "G");
  await game.dialog.getByLabel("Goal", { exact: true }).check();
  await game.click("Add edges");
  for (const [from, to, cost] of ["SA1", "AG1", "SG5"]) {
    await page.mouse.move(...(await middleOf(node(from))));
    await page.mouse.down();
    await page.mouse.move(...(await middleOf(node(to))));
    await page.mouse.up();
    await type("Cost", cost);
  }
  await game.click("Remove", "Undo");
  await game.isAccessible();
  await page.reload();
  await game.click("Draw or paste");
  await expect(canvas.locator(".edge")).toHaveCount(3);
  await game.click("Use this puzzle");
  await game.says("not proved");
  await game.press("R");
  await expectLists(game, "G A", "S");
  await game.click("Audit");
  await expect(page.locator('[data-table="overestimates"] tbody')).toHaveText("A91");
  await expect(page.locator('[data-figure="flaws"] [stroke-dasharray]')).toHaveCount(2);
});

test("a pasted graph is drawn, and a slip in it is named", async ({ game, page }) => {
  await openGraphs(game);
  await game.click("Draw or paste");
  await game.field("The graph as text").fill("S -> G -1");
  await expect(game.dialog.getByRole("status")).toContainText("line 1");
  await game.field("The graph as text").fill("graph = {'S': {'<b>': 1}, '<b>': {'G': 2}}");
  await expect(page.locator(".graph-canvas .name")).toHaveText(["S", "<b>", "G"]);
  await game.click("Use this puzzle");
  await expect(page.locator(".graph-map .vertex")).toHaveCount(3);
});

test("a table in doubt is settled with its option, and what was read is said", async ({ game }) => {
  await openGraphs(game);
  await game.click("Draw or paste");
  const status = game.dialog.getByRole("status");
  await game.field("The graph as text").fill("from,to,toll,lanes\nS,A,1,2\nA,G,2,2");
  await expect(status).toContainText("--columns");
  await game.field("Columns (--columns)").fill("cost=toll");
  await game.press("Tab");
  await expect(game.dialog).toContainText(/3 nodes.*2 edges.*toll/);

  await game.field("Columns (--columns)").fill("");
  await game.field("The graph as text").fill("S a 1\nA G 1\nS G 9");
  await game.dialog.getByLabel("Names that differ only in case are two nodes").check();
  await expect(game.dialog).toContainText("4 nodes");
});

test("an exercise explains each slip, takes either tie, and goes on from a link", async ({
  game,
  page,
  browser,
}) => {
  await openLab(game, TEXTBOOK);
  await choose(game, "Heuristic", "Misplaced tiles");
  await game.click("Your turn");
  await offered(page, "S0").click();
  const values = { S1: "156", S2: "134", S3: "146" };
  for (const [name, digits] of Object.entries(values))
    for (const [index, value] of [..."ghf"].entries())
      await game.field(`${value} ${name}`).fill(digits[index]);
  await game.click("Check");
  await expect(page.getByRole("alert")).toContainText("the h of S3");
  await game.field("h S3").fill("5");
  await game.click("Check");
  await offered(page, "S1").click();
  await expect(page.getByRole("alert")).toContainText("the least f goes first");
  await game.isAccessible();
  await offered(page, "S2").click();
  await game.click("Show me", "Send as a link");
  const link = await game.field("This exercise").inputValue();

  const student = new Game(await (await browser.newContext({ locale: "en-GB" })).newPage(), link);
  await student.page.goto(link);
  // S4 ties with S5, and our own search would take it first.
  for (const name of ["S5", "S7", "S9"]) {
    await offered(student.page, `${name}g`).click();
    await student.click("Show me");
  }
  await offered(student.page, "S10").click();
  await expect(student.page.locator(".task")).toContainText("at a cost of 5");
  await student.field("Your own program's output").fill("7");
  await student.click("Could it be right?");
  await expect(student.page.locator(".document-view")).toContainText("if the goal counts");
});

test("a Word file and sheets are saved", async ({ game }) => {
  await openLab(game, TEXTBOOK);
  await game.click("Report");
  const file = await game.download("Save the report for Word");
  // The entry's deflated content follows its name, and inflating stops where that ends.
  const entry = "word/document.xml";
  const text = inflateRawSync(file.subarray(file.indexOf(entry) + entry.length));
  expect(String(text)).toContain("A* (Manhattan distance)");
  await game.click("Share", "Sheets to print");
  expect(String(await game.download("Save the solution, move by move"))).toContain("5. R");
  expect(String(await game.download("Save new puzzles with their answers")).match(/<svg/g)).toHaveLength(7);
});
