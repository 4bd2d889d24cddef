import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { countPushes, rowSplits } from "../../web/families/tiles/speedsolving.js";
import { LEVELS } from "../../web/shell/levels.js";
import { mergeWins } from "../../web/shell/merge.js";
import { starsFor, starsIn, streakOf, today, withStars } from "../../web/shell/stars.js";

test("the released levels never change", () => {
  const digest = createHash("sha256")
    .update(JSON.stringify(LEVELS.slice(0, 200)))
    .digest("hex");
  assert.equal(digest.slice(0, 16), "8808b20eb7fb65be");
});

test("stars need par, and no help", () => {
  const games = [
    [10, 10, true],
    [15, 10, true],
    [16, 10, true],
    [10, 10, false],
    [10, undefined, true],
  ];
  assert.deepEqual(
    games.map((game) => starsFor(...game)),
    [3, 2, 1, 1, 1],
  );
});

test("a worse game takes no star away, in this tab or from another", () => {
  const ours = withStars(withStars(undefined, "campaign cars-1", 3), "campaign cars-1", 1);
  const theirs = withStars(withStars([], "campaign cars-1", 2), "campaign cars-10", 1);
  const { progress } = mergeWins({ results: [], progress: ours }, { results: [], progress: theirs });
  assert.deepEqual(
    ["cars-1", "cars-10", "cars-2"].map((id) => starsIn(progress, `campaign ${id}`)),
    [3, 1, 0],
  );
});

test("a streak runs over a new year, and lasts until a day is missed", () => {
  const progress = ["2026-12-29", "2026-12-31", "2027-01-01"].map((date) => `daily eight ${date} 1`);
  const days = ["2027-01-01", "2027-01-02", "2027-01-03"];
  assert.deepEqual(
    days.map((date) => streakOf(progress, "eight", date)),
    [2, 2, 0],
  );
  assert.equal(streakOf(progress, "maze", "2027-01-01"), 0);
  assert.equal(today(new Date(2027, 0, 1, 23, 59)), "2027-01-01");
});

test("pushes and splits are counted from the moves", () => {
  const grid = (...tiles) => ({ width: 3, height: 3, tiles });
  const [start, goal] = [grid(0, 2, 3, 1, 5, 6, 4, 7, 8), grid(1, 2, 3, 4, 5, 6, 7, 8, 0)];
  assert.equal(countPushes([..."DDRR"]), 2);
  assert.deepEqual(
    rowSplits(start, goal, [..."DDRR"]).map(({ moves }) => moves),
    [1, 2, 4],
  );
  assert.deepEqual(rowSplits(start, goal, [..."DDR"]), []);
  assert.deepEqual(rowSplits(grid(1, 2, 0, 4, 5, 3, 7, 8, 6), goal, [..."DD"]).at(-1), {
    rows: [1, 2],
    moves: 2,
  });
});
