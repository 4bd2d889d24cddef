import assert from "node:assert/strict";
import { test } from "node:test";
import { withEmptyCell, withHero, withPiece } from "../../web/families/blocks/photo-edits.js";
import { clockwise, homography, isConvex, turned } from "../../web/photo/corners.js";

const pointsOf = (text) => text.split(" ").map((point) => point.split(",").map(Number));
const SKEWED = pointsOf("10,20 200,5 260,300 -15,180");

test("the homography takes the unit square to the corners, and its middle to where the diagonals cross", () => {
  const place = (corners, u, v) => homography(corners)(u, v).map(Math.round);
  assert.deepEqual(
    pointsOf("0,0 1,0 1,1 0,1").map(([u, v]) => place(SKEWED, u, v)),
    SKEWED,
  );
  assert.deepEqual(place(pointsOf("30,0 60,0 90,120 0,120"), 0.5, 0.5), [45, 30]);
});

test("corners are put in order, whichever was dragged where", () => {
  const [a, b, c, d] = SKEWED;
  assert.equal(isConvex([a, c, b, d]), false);
  assert.deepEqual(clockwise([a, c, b, d]), SKEWED);
  assert.deepEqual(clockwise([a, d, c, b]), SKEWED);
  assert.deepEqual(clockwise(turned(SKEWED)), [d, a, b, c]);
  assert.equal(isConvex(SKEWED), true);
  for (const text of ["0,0 90,0 30,30 0,90", "0,0 50,0 90,0 0,90", "0,0 0,0 0,0 0,0"])
    assert.equal(isConvex(clockwise(pointsOf(text))), false, text);
});

const CARS = pointsOf("2,1 3,1 1,2 1,3").map(([width, height]) => ({ width, height }));
const [ACROSS, LONG, DOWN] = CARS;
const reading = (text, doubts = []) => ({
  size: { width: 4, height: 2 },
  cells: [...text].map(Number),
  doubts,
});
const written = ({ cells, doubts }) => `${cells.join("")} ${doubts}`.trim();

test("what is left of a car stays if it is one, and is otherwise emptied and put in doubt", () => {
  assert.equal(written(withPiece(reading("22200000", [0]), 0, DOWN, CARS)), "32203000");
  assert.equal(written(withPiece(reading("22200000"), 1, DOWN, CARS)), "03000300 0,2");
  assert.equal(written(withEmptyCell(reading("22200000", [2]), 2, CARS)), "22000000");
});

test("a piece is moved in from the edge, and the red car stays red when it grows", () => {
  assert.equal(written(withPiece(reading("00000000"), 7, ACROSS, CARS)), "00000022");
  assert.equal(written(withPiece(reading("11000000"), 0, LONG, CARS)), "11100000");
});

test("there is one red car", () => {
  assert.equal(written(withHero(reading("11002200", [4, 5, 7]), 5)), "22001100 7");
  assert.equal(written(withHero(reading("11002200"), 3)), "11002200");
});
