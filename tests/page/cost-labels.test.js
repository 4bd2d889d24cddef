import assert from "node:assert/strict";
import { test } from "node:test";
import { isSum, roundToTenth, sumOf } from "../../web/families/maze/cost-labels.js";

test("g and h as shown add up to f as shown", () => {
  for (let diagonals = 0; diagonals < 20; diagonals++) {
    for (let left = 0; left < 20; left++) {
      const g = 1 + diagonals * Math.SQRT2;
      const h = 1 + left * Math.SQRT2;
      const [shownG, shownH] = sumOf(g + h, g)
        .split("+")
        .map(Number);
      assert.equal(roundToTenth(shownG + shownH), roundToTenth(g + h));
      assert.ok(Math.abs(shownH - h) < 0.1);
    }
  }
});

test("a greedy search is not shown as a sum", () => {
  assert.ok(isSum({ f: [3, 3], g: [0, 1], h: [3, 2] }));
  assert.ok(!isSum({ f: [3, 2], g: [0, 1], h: [3, 2] }));
});
