// Has the engine read what was typed or dropped.

import { EngineError } from "../../engine/client.js";
import { t } from "../../shell/language.js";
import { asNote } from "../../views/files.js";
import { inspect } from "./engine.js";
import { gridOf, nameOf, WALL } from "./grid.js";

/** @import { MazeSetup } from "../../engine/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { Grid } from "./grid.js" */
/** @typedef {{ grid: Grid, start: number, goal: number }} PreviousMaze The maze that a text takes the place of. */
/** @typedef {MazeSetup & { text: string, bytes?: number[], base64?: string }} MazeInput */

/** Every move sends the maze to the engine, and the browser must have room to save it. */
export const MAX_SIDE = 1024;
/** A request may be 4 MB, and a byte takes up to four characters in it. */
const MAX_CHARACTERS = 3_500_000;
const MAX_BYTES = 1_000_000;

export const tooLarge = () => new Error(t("maze.too-large-to-play", { most: MAX_SIDE }));

/** @param {MazeInput} input */
const inspectInput = (input) => inspect({ family: "maze", ...input });

/** @param {number} cost */
const isOpen = (cost) => cost !== WALL;

/** @type {(error: unknown, ...codes: string[]) => boolean} */
const hasErrorCode = (error, ...codes) =>
  error instanceof EngineError && codes.includes(error.report.error?.code ?? "");

/**
 * An end that is not marked stays where it was, if the maze has kept its size. Otherwise it goes on the first or
 * the last open cell, to be dragged from there.
 * @param {MazeInput} input
 * @param {PreviousMaze} previous
 * @returns {Promise<MazeInspection>}
 */
async function inspectWithEnds(input, previous) {
  try {
    const inspection = await inspectInput(input);
    return { ...inspection, notes: inspection.notes.map(asNote) };
  } catch (error) {
    if (!hasErrorCode(error, "no-start", "no-goal")) throw error;
    const map = await inspectInput({ ...input, ends_follow: true });
    const grid = gridOf(map);
    const isStart = hasErrorCode(error, "no-start");
    const before = isStart ? previous.start : previous.goal;
    const isSameSize = grid.width === previous.grid.width && grid.height === previous.grid.height;
    const stays = isSameSize && isOpen(grid.costs[before]);
    const outermost = isStart ? grid.costs.findIndex(isOpen) : grid.costs.findLastIndex(isOpen);
    const name = nameOf(grid, stays ? before : outermost);
    const read = await inspectWithEnds({ ...input, [isStart ? "from" : "to"]: name }, previous);
    if (stays) return read;
    return { ...read, notes: [...new Set([...read.notes, t("maze.ends-placed")])] };
  }
}

/** @type {(input: MazeInput, previous: PreviousMaze) => Promise<MazeInspection>} */
export async function readMaze(input, previous) {
  if (input.text.length > MAX_CHARACTERS) throw tooLarge();
  const inspection = await inspectWithEnds(input, previous);
  const { width, height } = gridOf(inspection);
  if (Math.max(width, height) > MAX_SIDE || inspection.text.length > MAX_CHARACTERS) throw tooLarge();
  return inspection;
}

/** A file as text where it is ASCII, since bytes take more room. @type {(file: File) => Promise<MazeInput>} */
export async function contentOf(file) {
  if (file.size > MAX_CHARACTERS) throw tooLarge();
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isAscii = bytes.every((byte) => byte > 0 && byte < 128);
  if (isAscii) return { text: new TextDecoder().decode(bytes) };
  if (bytes.length > MAX_BYTES) throw tooLarge();
  return { text: "", bytes: [...bytes] };
}
