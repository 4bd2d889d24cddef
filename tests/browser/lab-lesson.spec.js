// A teacher's lesson: limits, two halves, weights, a projector, and a link that brings it all back.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { choose, currentLine, expectLists, list, openLab } from "./lab.js";
import { TEXTBOOK, tiles } from "./tiles.js";

const LESSON = readFileSync(new URL("../fixtures/share-lesson-v1.txt", import.meta.url), "utf8").trim();

async function expectLesson(game, page) {
  await expect(page.locator(".step h3")).toContainText("Step 3 of");
  await expect(page.getByRole("combobox", { name: "Heuristic" })).toHaveValue("misplaced");
  await expect(game.field("Weight")).toHaveValue("2");
  await expect(page.locator(".code")).toContainText("f = g + 2·h");
  await expect(page.locator(".step .child").first().getByRole("img")).toBeVisible();
  await expect(page.locator(".method .count")).toHaveText("1");
}

test("a link and a reload bring back the lesson", async ({ game, page }) => {
  await page.goto(`${game.url}#${LESSON}`);
  await expectLesson(game, page);
  await expect(list(game, "OPEN").first()).toContainText(/\d=\d\+2·\d/);
  await page.reload();
  await expectLesson(game, page);
  await game.click("Share");
  const link = await game.field("This lesson").inputValue();
  await game.press("Escape");
  await choose(game, "Algorithm", "IDA*");
  await game.click("Textbook board", "Share");
  await game.dialog.getByPlaceholder("huarong.").fill(link);
  await game.press("Enter");
  await expectLesson(game, page);
  await expect(page.getByRole("combobox", { name: "Algorithm" })).toHaveValue("astar");
});

test("a node that is taken and not expanded says why, and lights its line", async ({ game, page }) => {
  await openLab(game, TEXTBOOK);
  await game.click("Conventions");
  await game.field("Search depth").fill("4");
  await game.click("Done");
  await game.field("Line by line").check();
  await expect(page.locator(".code")).toContainText("depth(n) + h(n) > 4");
  await expectLists(game, "S0", "");
  await game.click("Step forward", "Step forward", "Step forward");
  await expect(currentLine(game)).toHaveAttribute("data-phase", "too-far");
  await expect(page.locator(".step .passed")).toContainText("depth 0 + h 5 is above the limit, 4");
  await expectLists(game, "", "S0");
});

test("a bidirectional search shows two OPEN lists and names the meeting", async ({ game, page }) => {
  await openLab(game, TEXTBOOK);
  await page.getByRole("combobox", { name: "Algorithm" }).selectOption("bidirectional");
  await expect(list(game, "OPEN from the start").locator("b")).toHaveText(["S0"]);
  await expect(list(game, "OPEN from the goal").locator("b")).toHaveText(["S1"]);
  await game.click("To the end");
  await expect(page.locator(".step")).toContainText(/the one at S\d+\. Joining the two paths gives 5 moves/);
});

test("Compare adds to the usual rows, takes A*, and a bad line does not block the report", async ({
  game,
  page,
}) => {
  await openLab(game, TEXTBOOK);
  await game.field("Weight").fill("2");
  await game.click("Compare");
  const rows = page.locator(".document-view tbody tr");
  await expect(rows.first()).toBeVisible();
  const usual = await rows.count();
  await game.click("Add the search chosen above");
  await expect(rows).toHaveCount(usual + 1);
  await game.field("Runs").fill("A*:manhattan\nIDA*");
  await game.click("Run the comparison");
  await expect(rows).toHaveCount(2);
  await game.field("Runs").fill("nonsense");
  await game.click("Run the comparison");
  await game.says("nonsense");
  await game.click("Report");
  expect(String(await game.download("Save the report"))).toContain("Peak OPEN");
  await game.says("the usual ones");
});

/** Opens the Report tab with its search held back, and gives the function that lets it go. */
async function openReportWhileSearching(game) {
  await game.intercept();
  await openLab(game, TEXTBOOK);
  await game.click("Report");
  const release = await game.hold(({ ask }) => ask.kind === "study");
  await game.field("Weight").fill("2");
  await game.press("Enter");
  await game.says("Searching");
  return release;
}

test("files that are asked for during the search all arrive, and the tab is filled", async ({
  game,
  page,
}) => {
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  const release = await openReportWhileSearching(game);
  await game.click("Save the report", "Tables as CSV", "Tree as SVG");
  release();
  await expect.poll(() => names).toEqual(["huarong-report.html", "huarong-report.csv", "huarong-tree.svg"]);
  await expect(page.locator(".document-view table").first()).toBeVisible();
});

test("a file whose search is replaced is said not to be saved", async ({ game }) => {
  const release = await openReportWhileSearching(game);
  await game.click("Save the report");
  await choose(game, "Algorithm", "Greedy");
  release();
  await game.says("The file was not saved");
});

test("rounded sums add up", async ({ game, page }) => {
  await openLab(
    game,
    { family: "maze", text: "S.....\n......\n......\n.....G", diagonals: "always" },
    { id: "maze" },
  );
  await game.click("To the end");
  await expect(page.locator(".list small").filter({ hasText: "." }).first()).toBeVisible();
  for (const sum of await page.locator(".list small").filter({ hasText: "+" }).allTextContents()) {
    const [f, g, h] = sum.split(/[=+]/).map(Number);
    expect(g + h, sum).toBeCloseTo(f, 5);
  }
});

test.describe("on a projector", () => {
  test.use({ viewport: { width: 1024, height: 768 } });

  test("everything fits, and the first steps of a large search stand together", async ({ game, page }) => {
    await openLab(game, tiles("867254301", "ordered"));
    await game.click("Step forward");
    await expect(page.locator(".tree .note")).toContainText("first 4 expansions");
    for (const pane of [".step", ".tree", ".code", ".node", ".list.closed"])
      await expect(page.locator(`.pane${pane}`)).toBeInViewport({ ratio: 1 });
  });
});
