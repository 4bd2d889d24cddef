// The page and the reports use one Chinese term for each idea.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const LOCALES = new URL("../../locales/", import.meta.url);
const catalogues = readdirSync(LOCALES).map((name) =>
  JSON.parse(readFileSync(new URL(name, LOCALES), "utf8")),
);
const messages = Object.assign({}, ...catalogues);

/** Each term that is in use, with its rivals. */
const TERMS = {
  节点: ["结点"],
  宽度优先: ["广度优先"],
  一致代价: ["等代价"],
  贪心: ["贪婪"],
  错位数: ["不在位数"],
  深度上限: ["搜索深度", "深度限制", "深度界限"],
  舍弃: ["丢弃"],
  启发函数: ["启发式函数", "估价函数"],
};

test("no message uses a rival term", () => {
  for (const [key, { zh }] of Object.entries(messages)) {
    for (const rival of Object.values(TERMS).flat()) assert.ok(!zh.includes(rival), `${key} says ${rival}`);
  }
});

test("an algorithm or a heuristic has the same name in the page and in a report", () => {
  const named = Object.keys(messages).filter((key) => /^(algorithm|heuristic)\.(?!auto|zero)/.test(key));
  assert.ok(named.length > 20);
  for (const key of named) {
    const inReport = messages[key.replace(/^\w+/, "name")].zh;
    assert.equal(messages[key].zh.replace(/搜索$/, ""), inReport.replace(/搜索$/, ""), key);
  }
});
