// The Lab as a student meets it.

import { expect } from "./fixtures.js";

/** Opens the Lab on a puzzle and waits for its search. */
export async function openLab(game, puzzle, options) {
  await game.open(puzzle, options);
  await game.click(/^(Lab|实验室)$/);
  await expect(game.page.locator(".search-tab")).toBeVisible();
}

export const choose = (game, name, label) =>
  game.page.getByRole("combobox", { name }).selectOption({ label });

/** The entries of OPEN or CLOSED, whether they are cards or plain rows. */
export const list = (game, name) => game.page.locator(`.lists [aria-label*="${name}"]`).locator(".card, li");

/** Expects the names in OPEN and CLOSED, each given with spaces between. */
export async function expectLists(game, open, closed) {
  for (const [name, names] of Object.entries({ OPEN: open, CLOSED: closed }))
    await expect(list(game, name).locator("b")).toHaveText(names.split(" ").filter(Boolean));
}

export const currentLine = (game) => game.page.locator(".code [aria-current]").first();
