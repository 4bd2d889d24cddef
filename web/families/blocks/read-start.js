// Has the engine read a start that was typed over a sketch, and decides how much of the sketch goes with it.

import { EngineError } from "../../engine/client.js";
import { boxOf, isPiece, pieceOf, piecesOf, readGrid, WALL, writeGrid } from "./grid.js";
import { without } from "./sketch.js";

/** @import { Source } from "../../engine/types.js" */
/** @import { BlocksInspection } from "./engine.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Sketch } from "./sketch.js" */
/** @typedef {(puzzle: Source) => Promise<BlocksInspection>} Inspect */

/** @type {(inspection: Pick<BlocksInspection, "start" | "goal" | "lanes">) => Sketch} */
export const sketchOf = ({ start, goal, lanes }) => ({
  start: readGrid(start),
  goal: without(readGrid(goal), WALL),
  lanes,
});

/** @param {Sketch} sketch */
export const goalOf = ({ goal }) => (goal.cells.some(isPiece) ? writeGrid(goal) : undefined);

/** @param {unknown} error */
export const needsGoal = (error) => error instanceof EngineError && error.report.error?.code === "needs-goal";

/** A name, a code or a JSON record stands for a whole puzzle. @param {string} text */
const hasRows = (text) => /[\n/]/.test(text.trim()) && !/^[\s[]*\{\s*"/.test(text);

/** @param {string} text */
const hasOwnGoal = (text) => /->|\n\s*\n/.test(text.trim());

/** Whether each label in the goal means a piece of the same shape in another start. @type {(sketch: Sketch, start: Grid) => boolean} */
function meansTheSame(sketch, start) {
  /** @type {(grid: Grid, label: string) => string} */
  const shapeIn = (grid, label) => String(pieceOf(grid, label).shape);
  return piecesOf(sketch.goal).every(({ label }) => shapeIn(start, label) === shapeIn(sketch.start, label));
}

/** Whether the goal is only the one that the engine gives such a start. @type {(sketch: Sketch, inspect: Inspect) => Promise<boolean>} */
async function hasDefaultGoal(sketch, inspect) {
  const withDefaultGoal = await inspect({
    family: "blocks",
    text: writeGrid(sketch.start),
    lanes: sketch.lanes,
  }).catch(() => null);
  return withDefaultGoal !== null && goalOf(sketchOf(withDefaultGoal)) === goalOf(sketch);
}

/** Whether rows have the sketch's size and only straight pieces. @type {(text: string, sketch: Sketch, inspect: Inspect) => Promise<boolean>} */
async function isCarParkLike(text, sketch, inspect) {
  // Any layout is a goal for itself, which gets it read.
  const read = await inspect({ family: "blocks", text, goal: hasOwnGoal(text) ? undefined : text }).catch(
    () => null,
  );
  if (!read) return true;
  const grid = readGrid(read.start);
  const boxes = piecesOf(grid).map(({ shape }) => boxOf(shape));
  const isSameSize = grid.width === sketch.start.width && grid.height === sketch.start.height;
  return isSameSize && boxes.every(({ width, height }) => Math.min(width, height) === 1);
}

/**
 * Rows keep the sketch's lanes if they are of its size, or the lanes were chosen for them. They keep its goal if that
 * means the same pieces in them, unless it was only the usual goal and they have a usual goal of their own.
 * @param {string} text
 * @param {Sketch} sketch
 * @param {boolean} areLanesChosen
 * @param {Inspect} inspect
 */
export async function readStart(text, sketch, areLanesChosen, inspect) {
  if (!hasRows(text)) return await inspect({ family: "blocks", text });
  const lanes = sketch.lanes && (areLanesChosen || (await isCarParkLike(text, sketch, inspect)));
  const alone = () => inspect({ family: "blocks", text, lanes });
  const goal = goalOf(sketch);
  if (!goal || hasOwnGoal(text)) return await alone();
  const withOldGoal = await inspect({ family: "blocks", text, goal, lanes }).catch(() => null);
  if (!withOldGoal || !meansTheSame(sketch, readGrid(withOldGoal.start))) return await alone();
  return (await hasDefaultGoal(sketch, inspect)) ? await alone().catch(() => withOldGoal) : withOldGoal;
}
