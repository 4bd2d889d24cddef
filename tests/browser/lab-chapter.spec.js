// The searches that courses set beside A*, the classic problems, and a maze's paths.

import { expect, savedWith, test } from "./fixtures.js";
import { choose, list, openLab } from "./lab.js";

const HARD = { family: "tiles", text: "867254301" };

async function openRomania(game) {
  await game.store(
    JSON.stringify(savedWith({ family: "graph", text: "romania" }, { id: "graph", category: "graph" })),
  );
  await game.page.goto(game.url);
  await expect(game.page.locator(".search-tab")).toBeVisible();
}

test("hill climbing is drawn as h over time, with only its own settings, and they outlive a reload", async ({
  game,
  page,
}) => {
  await openLab(game, HARD);
  await choose(game, "Algorithm", "Hill climbing");
  await expect(page.locator(".numbers span")).toHaveText(["Sideways", "Restarts", "Seed"]);
  await expect(page.locator(".heights")).toBeVisible();
  await expect(page.locator(".list")).toHaveCount(0);
  await game.press("End");
  await expect(page.locator(".step")).toContainText("does not show that there is no path");
  await page.getByLabel("Restarts").fill("3");
  await page.getByLabel("Restarts").blur();
  await expect(page.locator(".code")).toContainText("up to 3 times");
  await page.reload();
  await expect(page.getByLabel("Restarts")).toHaveValue("3");
  await page.locator(".heights .plot").click();
  await expect(page.locator(".step h3")).toContainText("Step");
});

test("RBFS backs up on the way to Bucharest, and tree search has no CLOSED", async ({ game, page }) => {
  await openRomania(game);
  await choose(game, "Algorithm", "RBFS");
  await expect(page.locator(".code")).toContainText("limit(p)");
  await game.press("R R R R");
  await expect(page.locator(".step")).toContainText("keeps their least f, 417");
  await expect(list(game, "CLOSED").locator("b")).toHaveText(["Arad", "Sibiu", "Fagaras"]);
  await choose(game, "Algorithm", "A*");
  await game.click("Conventions");
  await game.dialog.getByLabel("Tree search").check();
  await game.click("Done");
  await expect(page.locator(".list")).toHaveCount(1);
  await game.press("R R");
  await expect(list(game, "OPEN").last()).toContainText("Oradea");
  await expect(list(game, "OPEN").filter({ hasText: "Arad" })).toHaveCount(1);
});

test("a classic problem opens at the size that is asked for", async ({ game, page }) => {
  await openRomania(game);
  await game.click("Choose another");
  const form = game.dialog.getByRole("form", { name: "Towers of Hanoi" });
  await form.getByLabel("Discs").fill("40");
  await form.getByRole("button").click();
  await expect(form.getByRole("alert")).toContainText("10");
  await form.getByLabel("Discs").fill("2");
  await form.getByRole("button").click();
  await expect(page.locator(".graph-view .vertex")).toHaveCount(9);
});

test("a maze's paths are listed as triples", async ({ game, page }) => {
  await openLab(game, { family: "maze", text: "S.\n.G" }, { id: "maze" });
  await page.getByText("Paths", { exact: true }).click();
  await expect(page.locator(".document-view")).toContainText("(2,2,0)");
  await choose(game, "Cells are written as", "Row, column, from 0");
  await expect(page.locator(".document-view")).toContainText("(1,1,0)");
});
