// Stepping through a search in the Lab.

import { CLASSIC, IN_TAB } from "./blocks.js";
import { expect, test } from "./fixtures.js";
import { choose, currentLine, expectLists, list, openLab } from "./lab.js";
import { HARDEST, TEXTBOOK, tiles } from "./tiles.js";

const maze = (text) => [{ family: "maze", text }, { id: "maze" }];

test("the textbook board is stepped through and rewound", async ({ game, page }) => {
  await openLab(game, tiles("1 2/0 3", "ordered"));
  await game.click("Textbook board");
  await game.says("Expanded 5, generated 11");
  await expectLists(game, "S0", "");
  await game.click("Step forward");
  await expectLists(game, "S2 S1 S3", "S0");
  await expect(list(game, "OPEN").locator("small")).toHaveText(["5=1+4", "7=1+6", "7=1+6"]);
  await expect(list(game, "OPEN").first().getByRole("img")).toHaveAccessibleName("2 8 3/1 0 4/7 6 5");
  await expect(page.locator(".step .child")).toHaveCount(3);
  await game.press("End");
  await expect(page.locator(".step")).toContainText("5 moves: U U L D R");
  await expect(currentLine(game)).toHaveAttribute("data-phase", "goal");
  await game.field("Position in the sequence").fill("2");
  await game.click("Step back");
  await expectLists(game, "S2 S1 S3", "S0");
  await game.click("Auto-play");
  await expect(page.locator(".step h3")).toHaveText("The search ends");
  await game.click("Manual");
  await game.shows(TEXTBOOK.text);
});

test("line by line, children join OPEN one at a time", async ({ game }) => {
  await openLab(game, TEXTBOOK);
  await game.field("Line by line").check();
  await game.press("R");
  await expect(currentLine(game)).toHaveAttribute("data-phase", "take");
  await expectLists(game, "", "S0");
  await game.press("R R R R");
  await expect(currentLine(game)).toHaveAttribute("data-phase", "added");
  await expectLists(game, "S2 S1", "S0");
  await game.press("L");
  await expectLists(game, "S1", "S0");
});

test("heuristics, formulas and conventions change the counts, and conventions are kept", async ({
  game,
  page,
}) => {
  await openLab(game, TEXTBOOK);
  await choose(game, "Heuristic", "Your own formula");
  await game.field("Formula for h").fill("W + Q");
  await game.press("Enter");
  await expect(page.locator(".status")).toHaveAttribute("data-tone", "error");
  await game.says("Q");
  await game.field("Formula for h").fill("W");
  await game.press("Enter");
  await game.says("Expanded 6, generated 13");
  await game.click("Next f", "Next f");
  await expect(page.locator(".step .taken")).toContainText("f = 5");
  await game.click("Conventions");
  await choose(game, "Order of moves", "down → right → up → left");
  await game.click("Done");
  await page.reload();
  await game.click("Step forward");
  await expect(page.locator(".step .child").first().getByRole("img")).toHaveAccessibleName(
    "2 8 3/1 6 4/7 5 0",
  );
});

test("a node chosen in the tree shows how its h is made up", async ({ game, page }) => {
  await openLab(game, TEXTBOOK);
  await game.click("To the end");
  await page.getByRole("application").focus();
  await game.press("U U U U U");
  const node = page.locator(".pane.node");
  await expect(node).toContainText("g = 0, h = 5, f = 5");
  await expect(node).toContainText("P = 5");
  await expect(node.locator('[data-tile="8"] .share')).toHaveText("2");
  await list(game, "OPEN").first().click();
  await expect(node).toContainText("f = 7");
});

test("the deepening searches show their bounds rising", async ({ game, page }) => {
  await openLab(game, TEXTBOOK);
  await choose(game, "Algorithm", "Iterative deepening");
  await game.click("Next bound", "Next bound");
  await expect(page.locator(".bounds button")).toHaveCount(2);
  await choose(game, "Algorithm", "IDA*");
  await choose(game, "Heuristic", "Misplaced tiles");
  await game.click("To the end");
  await expect(page.locator(".bounds button")).toHaveText(["4", "5"]);
});

test("an empty OPEN says that there is no path", async ({ game, page }) => {
  await openLab(game, ...maze("S.#.\n..#G"));
  await game.click("To the end");
  await expect(page.locator(".step")).toContainText("OPEN is empty: there is no path.");
  await expect(list(game, "OPEN")).toHaveCount(0);
  await expect(list(game, "CLOSED")).toHaveCount(4);
  await expect(currentLine(game)).toHaveAttribute("data-phase", "empty");
});

test("a board that parity rules out does not pretend that OPEN ran empty", async ({ game, page }) => {
  await openLab(game, tiles("213456780", "ordered"));
  await expect(page.locator(".step")).toContainText("odd");
  await game.click("To the end");
  await expect(page.locator(".step h3")).toHaveText("The search ends");
  await expect(page.locator(".code [aria-current]")).toHaveCount(0);
});

test("a heuristic that may overestimate claims no bound", async ({ game }) => {
  await openLab(game, tiles("283164705", "spiral"));
  await choose(game, "Heuristic", "P + 3S");
  await game.says("in 5 moves, not proved best. Expanded");
});

test("the Lab lifts a maze's fog, and has a key to its colours", async ({ game, page }) => {
  await openLab(game, { family: "maze", text: "S..\n.#.\n..G" }, { id: "maze", settings: { fog: true } });
  await expect(page.locator(".map .legend")).toBeVisible();
  await expect(game.field("Fog")).toHaveCount(0);
  await expect(page.locator("[data-fog]")).toHaveCount(0);
  await game.click("Manual");
  await expect(page.locator("[data-fog]")).toHaveCount(2);
});

test("a long search draws only what is in view, and says what it leaves out", async ({ game, page }) => {
  await openLab(game, CLASSIC, IN_TAB);
  await game.click("To the end");
  const closed = list(game, "CLOSED");
  const size = Number(await closed.last().getAttribute("aria-setsize"));
  expect(size).toBeGreaterThan(5000);
  await game.says(`Expanded ${size.toLocaleString("en")},`);
  expect(await closed.count()).toBeLessThan(20);
  await page.getByRole("listbox", { name: "CLOSED" }).press("Home");
  await expect(closed.first()).toContainText("S0");
  const drawn = async () => Number(await page.getByRole("application").getAttribute("data-drawn"));
  await expect(page.locator(".tree .note")).toContainText("left out");
  expect(await drawn()).toBeLessThan(200);
  await game.click("Whole tree");
  await expect.poll(drawn).toBeGreaterThan(1000);
});

test("a search can be cancelled", async ({ game }) => {
  await openLab(game, TEXTBOOK);
  await choose(game, "Algorithm", "IDA*");
  await game.click("Conventions");
  await game.field("Node limit").fill("");
  await game.field("Steps recorded").fill("10");
  await game.click("Done", "Set the start");
  await game.field("Type or paste").fill(HARDEST.text);
  await game.click("Use this puzzle");
  await game.says("Searching");
  await game.click("Cancel");
  await game.says("Stopped");
  await expect(game.button("Run")).toBeVisible();
});

test.describe("on a dark Chinese phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, locale: "zh-CN", colorScheme: "dark" });

  test("the Lab fits, and keeps its place when the language changes", async ({ game, page }) => {
    await openLab(game, TEXTBOOK);
    await game.click("下一步");
    await game.isAccessible();
    await game.click("EN");
    await expect(page.locator(".step h3")).toHaveText("Step 1 of 5");
    await expect(page.locator(".code")).not.toContainText("节点");
    // With no weight to ask for, the button follows the two lists.
    await choose(game, "Algorithm", "Greedy");
    await expect(game.field("Weight")).toBeHidden();
    const overflow = (button) => button.scrollWidth - button.clientWidth;
    expect(await game.button(/^Conventions/).evaluate(overflow)).toBe(0);
  });
});
