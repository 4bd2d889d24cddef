import assert from "node:assert/strict";
import { test } from "node:test";
import { isSameCost, isSameRecorded } from "../../web/shell/costs.js";

test("the unit of cost changes no comparison", () => {
  for (const unit of [1e-12, 1, 1e9]) {
    assert.ok(isSameCost(0.1 * unit + 0.2 * unit, 0.3 * unit, 2));
    assert.ok(!isSameCost(2 * unit, 6 * unit, 2));
    assert.ok(isSameRecorded(Math.fround(0.1 * unit) + Math.fround(0.2 * unit), Math.fround(0.3 * unit)));
    assert.ok(!isSameRecorded(unit, 1.001 * unit));
  }
  assert.ok(!isSameCost(2 ** 52, 2 ** 52 + 1, 100));
});
