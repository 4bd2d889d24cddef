// What the page says in a browser that cannot do everything.

import { expect, test } from "./fixtures.js";
import { TEXTBOOK } from "./tiles.js";

test("only a browser that is too old is told so, in both languages", async ({ game, page }) => {
  const message = page.locator("body > [role=alert]");
  await game.open(TEXTBOOK);
  await expect(message).toHaveCount(0);
  await page.addInitScript(() => {
    delete window.MathMLElement;
  });
  await page.reload();
  await expect(message).toContainText(/too old.*Safari 16\.4.*版本过旧/);
});

test.describe("in WeChat", () => {
  test.use({ userAgent: "Mozilla/5.0 (iPhone) Mobile/15E148 MicroMessenger/8.0.49" });

  test("saving a file says to open the page in a browser", async ({ game, page }) => {
    const said = [];
    page.on("dialog", (dialog) => {
      said.push(dialog.message());
      dialog.accept();
    });
    await game.open(TEXTBOOK);
    await game.click("Records", /^Export/);
    await expect.poll(() => said.join()).toContain("Open in Browser");
  });
});
