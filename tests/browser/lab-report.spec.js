// Comparing, auditing and exporting in the Lab.

import { expect, test } from "./fixtures.js";
import { choose, openLab } from "./lab.js";
import { TEXTBOOK } from "./tiles.js";

const rows = (page, id) => page.locator(`[data-table="${id}"] tbody tr`);

test("runs are compared, on this board and on a sample", async ({ game, page }) => {
  await openLab(game, TEXTBOOK);
  await game.isAccessible();
  await game.click("Compare");
  await expect(rows(page, "comparison")).toHaveCount(6);
  await game.field("Runs").fill("astar:misplaced");
  await game.click("Add the search chosen above");
  await expect(rows(page, "comparison")).toHaveCount(2);
  await expect(rows(page, "comparison").first().getByRole("cell", { name: "13", exact: true })).toBeVisible();
  await expect(page.locator(".document-view figure svg")).toBeVisible();
  await game.isAccessible();
  await game.field("Random boards at each depth").fill("1");
  await game.click("Run the comparison");
  await expect(rows(page, "sample").first()).toBeVisible();
});

test("an audit finds that P + 3S overestimates, and joins the report", async ({ game, page }) => {
  await openLab(game, TEXTBOOK);
  await choose(game, "Heuristic", "Your own formula");
  await game.says("not proved best");
  await game.click("Audit");
  await expect(page.locator(".document-view")).toContainText(/P \+ 3\*S was tried on all 181,?440/);
  await expect(page.locator(".document-view")).toContainText(/not admissible/i);
  await game.click("Report");
  expect(String(await game.download("Everything as one page"))).toContain("Not admissible");
});

test("the report, its tables and the tree are saved", async ({ game, page, context }) => {
  await openLab(game, TEXTBOOK, { settings: { language: "zh" } });
  await game.click("报告");
  await expect(rows(page, "steps").first()).toBeVisible();
  const csv = await game.download("导出表格（CSV）");
  // Without the mark, Excel misreads Chinese.
  expect([...csv.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(String(csv)).toContain("扩展");
  expect(String(await game.download("导出表格（Markdown）"))).toMatch(/^\|.*OPEN.*\|$/m);
  expect(String(await game.download("导出搜索树（SVG）"))).toContain("</svg>");
  expect(String(await game.download("导出搜索树（Graphviz）"))).toContain("digraph");
  const png = await game.download("导出搜索树（PNG）");
  expect(String(png.subarray(1, 4))).toBe("PNG");
  expect(png.length).toBeGreaterThan(20_000);

  const html = String(await game.download("保存实验报告"));
  const report = await context.newPage();
  await report.setContent(html);
  await expect(report.getByRole("columnheader", { name: /分支因子/ })).toBeVisible();
  await expect(report.getByRole("columnheader", { name: /CLOSED/ })).toBeVisible();
});

test("a table is copied as HTML", async ({ game, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openLab(game, TEXTBOOK);
  await game.click("Report");
  await page.locator('[data-table="steps"]').getByRole("button", { name: "Copy table" }).click();
  await game.says("was copied");
  const pasted = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return (await item.getType("text/html")).text();
  });
  expect(pasted).toMatch(/<table.*CLOSED/s);
});

test("a board that parity rules out has a report but no tree", async ({ game }) => {
  await openLab(game, { ...TEXTBOOK, goal: "ordered" });
  await game.click("Report");
  await expect(game.button("Tree as PNG")).toBeDisabled();
  expect(String(await game.download("Save the report"))).toMatch(/no path|cannot be reached/);
});
