// What only the static site does.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "./fixtures.js";
import { ROOT, startSite } from "./hosts.js";
import { CARS, chooseInSolveMine, isReadyToSolve } from "./photo.js";
import { TEXTBOOK } from "./tiles.js";

const test = base.extend({
  /** A host of the test's own, visited once. */
  site: async ({ game, page }, use) => {
    const site = await startSite();
    game.url = site.url;
    await game.open(TEXTBOOK);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await use(site);
    await site.stop();
  },
});

test("after one visit it works with its host gone", async ({ game, page, site }) => {
  await site.stop();
  await page.reload();
  await game.click("Hint");
  await game.says("Best move: 6 down.");
});

test.describe("the recogniser", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("is fetched when it is first used, and then works with its host gone", async ({
    game,
    page,
    site,
  }) => {
    const status = game.dialog.getByRole("status");
    // With nothing published, it can only come from the cache, where a first visit must not have put it.
    const { folder } = site;
    site.folder = test.info().outputPath("nothing");
    await chooseInSolveMine(game, CARS);
    await expect(status).toContainText("could not be reached");
    site.folder = folder;
    await game.click("Try again");
    await isReadyToSolve(game);
    await site.stop();
    await page.reload();
    await chooseInSolveMine(game, CARS);
    await isReadyToSolve(game);
  });
});

test("index.html opens, though its host redirects it, and with its host gone", async ({
  game,
  page,
  site,
}) => {
  await page.goto(`${site.url}index.html`);
  await expect(game.board).toBeVisible();
  await site.stop();
  await page.goto(`${site.url}index.html?from=chat`);
  await expect(game.board).toBeVisible();
});

test("the site and the single file carry their licence notices", () => {
  for (const path of ["site/NOTICES.txt", "huarong.html"]) {
    expect(readFileSync(join(ROOT, "dist", path), "utf8")).toMatch(/^wasm-bindgen \d/m);
  }
});

test("it can be installed", async ({ page, site }) => {
  const browser = await page.context().newCDPSession(page);
  const { errors, manifest } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ startUrl: site.url, scope: site.url });
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("a new version, built with a public address, replaces the cached one", async ({ game, page, site }) => {
  const [out, address] = [test.info().outputPath("dist"), "https://example.org/puzzles/"];
  execFileSync(
    process.execPath,
    [join(ROOT, "scripts", "build-site.js"), "--out", out, "--address", address],
    { stdio: "pipe" },
  );
  const cached = () => page.evaluate(() => caches.keys());
  const [old] = await cached();
  await game.press("U");
  site.folder = join(out, "site");
  await expect(async () => {
    await page.reload();
    await expect.poll(cached, { timeout: 5000 }).not.toContain(old);
  }).toPass();
  expect(await cached()).toHaveLength(1);
  await page.reload();
  await expect(game.moves).toHaveText("1");
  await game.click("Share");
  await expect(game.field("This puzzle")).toHaveValue(new RegExp(`^${address}#huarong\\.`));
});
