import assert from "node:assert/strict";
import { test } from "node:test";
import { gestureAfter, gestureBefore, withGesture } from "../../web/shell/history.js";

const played = (history, moves, amends = false) => withGesture(history, { moves: [...moves], amends });
const RUN = played(played({ moves: [], cursor: 0 }, "U"), "RRD");

test("undo and redo go a gesture at a time", () => {
  assert.equal(gestureBefore(RUN), 1);
  assert.equal(gestureBefore({ ...RUN, cursor: 1 }), 0);
  assert.equal(gestureAfter({ ...RUN, cursor: 1 }), 4);
});

test("a game saved without gestures goes a move at a time", () => {
  assert.equal(gestureBefore({ moves: RUN.moves, cursor: 4 }), 3);
  assert.equal(gestureAfter({ moves: RUN.moves, cursor: 1 }), 2);
});

test("a move from the middle of a gesture cuts it short", () => {
  const history = played({ ...RUN, cursor: 3 }, "L");
  assert.deepEqual(history, { moves: [..."URRL"], cursor: 4, gestures: [[1, 3]] });
});

test("an amending gesture replaces the last move, or takes it back", () => {
  const history = { moves: [..."UR"], cursor: 2 };
  assert.deepEqual(played(history, "D", true).moves, [..."UD"]);
  assert.deepEqual(played(history, "", true), { moves: ["U"], cursor: 1, gestures: [] });
});
