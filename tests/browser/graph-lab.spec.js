// The Lab for graphs can be read, tells the truth, and loses nothing that was drawn.

import { boxOf, expect, middleOf, savedWith, test } from "./fixtures.js";
import { list } from "./lab.js";

const IN_TAB = { id: "graph", category: "graph" };

async function openGraph(game, text) {
  await game.store(JSON.stringify(savedWith({ family: "graph", text }, IN_TAB)));
  await game.page.goto(game.url);
  await expect(game.page.locator(".graph-view .vertex").first()).toBeVisible();
}

/** The pairs of labels that cover each other, and the height of the smallest. */
const measureLabels = (page) =>
  page.locator(".graph-view text").evaluateAll((labels) => {
    const boxes = labels
      .filter((label) => label.textContent)
      .map((label) => [label, label.getBoundingClientRect()]);
    // A line's box is taller than its letters.
    const covers = (a, b) =>
      a.left < b.right && b.left < a.right && a.top + 3 < b.bottom - 3 && b.top + 3 < a.bottom - 3;
    const clashes = boxes.flatMap(([one, box], index) =>
      boxes
        .slice(0, index)
        .flatMap(([other, its]) => (covers(box, its) ? `${one.textContent} ${other.textContent}` : [])),
    );
    return { clashes, smallest: Math.min(...boxes.map(([, { height }]) => height)) };
  });

test("Romania has the main pane, with labels that can be read and lists that fit", async ({ game, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await openGraph(game, "romania");
  await game.press("R R R");
  await expect(list(game, "OPEN").locator("b")).toHaveText(
    "Fagaras Pitesti Timisoara Zerind Craiova Oradea".split(" "),
  );
  for (const name of ["OPEN", "CLOSED"]) await expect(list(game, name).last()).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".graph-frame")).toBeInViewport({ ratio: 1 });
  // The map is drawn anew whenever its pane changes size.
  await expect(async () => {
    const { clashes, smallest } = await measureLabels(page);
    expect(clashes).toEqual([]);
    expect(smallest).toBeGreaterThanOrEqual(12);
  }).toPass();
  const span = async () => (await boxOf(page.locator(".graph-view .network > g"))).width;
  const before = await span();
  await page.locator(".graph-bar").getByLabel("Zoom in").click();
  await expect.poll(span).toBeGreaterThan(1.4 * before);

  // Its h is the way to Bucharest, and to nowhere else.
  await game.click("Draw or paste");
  await game.dialog
    .locator("textarea")
    .fill((await game.dialog.locator("textarea").inputValue()).replace("goal: Bucharest", "goal: Craiova"));
  await expect(game.dialog).toContainText("will be left out");
  await game.click("Use this puzzle");
  await game.says("366");
  await expect(page.locator('[data-name="Neamt"]')).toHaveText("Neamt");
});

test("line by line the map keeps step with OPEN, and an infinite h is ∞", async ({ game, page }) => {
  await openGraph(
    game,
    "S -> A 1.31\nS -> B 1\nS -> X 1\nB -> A 0.309\nA -> G 1\nh:\nS 0\nA 0\nB 0\nX inf\nG 0",
  );
  await game.field("Line by line").check();
  for (let line = 0; line < 16; line++) {
    await game.click("Step forward");
    await expect(async () => {
      const onMap = await page
        .locator('.vertex[data-status="open"]')
        .evaluateAll((all) => all.map(({ dataset }) => dataset.name));
      expect((await list(game, "OPEN").locator("b").allTextContents()).sort()).toEqual(onMap.sort());
    }).toPass();
  }
  await game.field("Line by line").uncheck();
  await game.press("Home R");
  await expect(page.locator(".entries")).toContainText("h = ∞, f = ∞".replaceAll(" = ", "\u00a0=\u00a0"));
  await game.press("R");
  await expect(page.locator(".entries")).toContainText("g = 1.31, and 1.309 is less");
  await game.click("Your turn");
  await page.locator("button.exercise-card").click();
  await game.click("h X = ∞");
  await expect(page.getByLabel("h X", { exact: true })).toHaveValue("∞");
});

test("the editor keeps refused input, and a graph that is replaced comes back", async ({ game, page }) => {
  await game.intercept();
  await openGraph(game, "S -> A 1\nA -> G 1");
  await game.click("Draw or paste", "Add edges");
  const node = (name) => page.locator(`.graph-canvas [data-name="${name}"] .disc`);
  const release = await game.hold(({ ask }) => ask.kind === "inspect");
  for (const name of ["S", "G"]) await page.mouse.click(...(await middleOf(node(name))));
  await expect(game.dialog.getByLabel("Cost", { exact: true })).toBeFocused();
  await page.keyboard.type("-3");
  await game.click("Use this puzzle");
  await expect(game.dialog.locator("input:invalid:focus")).toHaveValue("-3");
  await game.dialog.getByLabel("Cost", { exact: true }).fill("3");
  await game.press("Enter");
  release();
  await expect(game.dialog.getByRole("status")).toContainText("3 edges");

  const box = game.dialog.locator("textarea");
  await box.fill("0 1 2\n1 0\n2 x 0 4 1");
  await expect(game.dialog).toContainText("cannot be read yet");
  await game.click("Add nodes");
  await page.locator(".graph-canvas").click({ position: { x: 40, y: 40 } });
  await expect(box).toHaveValue("0 1 2\n1 0\n2 x 0 4 1");

  await game.click("Close", "Choose another", /^Romania/);
  await game.says("418");
  await game.click("Recent games");
  await game.dialog.locator(".recent button").click();
  await expect(page.locator(".graph-view .vertex")).toHaveCount(3);
});

test("the engine's answer moves neither the canvas nor a node that is being dragged", async ({
  game,
  page,
}) => {
  await page.setViewportSize({ width: 1440, height: 1000 });
  await game.intercept();
  await openGraph(game, "S -> A 1\nA -> G 1");
  await game.click("Draw or paste");
  const node = (name) => page.locator(`.graph-canvas [data-name="${name}"] .disc`);
  await page.mouse.click(...(await middleOf(node("G"))));
  const release = await game.hold(({ ask }) => ask.kind === "inspect");
  await game.dialog.getByLabel("Goal", { exact: true }).uncheck();

  const [x, y] = await middleOf(node("A"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 100);
  const dragged = await middleOf(node("A"));
  expect(dragged[1]).toBeGreaterThan(y + 95);
  release();
  await expect(game.dialog.getByRole("status")).toContainText("the graph needs both");
  expect(await middleOf(node("A"))).toEqual(dragged);
});

test("a pasted graph with no goal asks for one, in fields that nothing covers", async ({ game, page }) => {
  await openGraph(game, "romania");
  await game.click("Draw or paste");
  const status = game.dialog.getByRole("status");
  await game.field("The graph as text").fill("a b {}\nb c {}");
  await expect(status).toContainText("the graph needs both");
  await expect(game.button("Use this puzzle")).toBeDisabled();
  await page.mouse.click(...(await middleOf(page.locator('.graph-canvas [data-name="c"] .disc'))));
  await game.dialog.getByLabel("Goal", { exact: true }).check();
  await expect(status).toContainText("from a to c");
  expect(await game.dialog.evaluate((dialog) => dialog.scrollHeight - dialog.clientHeight)).toBe(0);
  await game.click("Use this puzzle");
  await expect(page.locator(".graph-view .vertex")).toHaveCount(3);
});

test("a change that is made while Use waits for the engine is not lost", async ({ game }) => {
  await game.intercept();
  await openGraph(game, "romania");
  await game.click("Draw or paste");
  const release = await game.hold(({ ask }) => ask.kind === "inspect");
  await game.field("The graph as text").fill("S -> G 5");
  await game.click("Use this puzzle");
  await game.field("The graph as text").fill("S -> G 57");
  release();
  await game.says("a cost of 57");
});
