// Has the engine read what was typed or dropped.

import { EngineError } from "../../engine/client.js";
import { t } from "../../shell/language.js";
import { asNote } from "../../views/files.js";
import { inspect } from "./engine.js";
import { gridOf, nameOf, WALL } from "./grid.js";

/** @import { MazeSetup } from "../../engine/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { Grid } from "./grid.js" */
/** @typedef {{ grid: Grid, start: number, goal: number }} Earlier The maze that a text takes the place of. */
/** @typedef {MazeSetup & { text: string, bytes?: number[] }} Given */

/** Every move sends the maze to the engine, and the browser must have room to save it. */
export const LONGEST_SIDE = 1024;
/** A request may be 4 MB, and a byte takes up to four characters in it. */
const MOST_CHARACTERS = 3_500_000;
export const MOST_BYTES = 1_000_000;

export const tooLarge = () => new Error(t("maze.too-large-to-play", { most: LONGEST_SIDE }));

/** @param {Given} given */
const inspectGiven = (given) => inspect({ family: "maze", ...given });

/** @param {number} cost */
const isOpen = (cost) => cost !== WALL;

/** @type {(error: unknown, ...codes: string[]) => boolean} */
const isRefusal = (error, ...codes) =>
  error instanceof EngineError && codes.includes(error.report.error?.code ?? "");

/**
 * An end that is not marked stays where it was, if the maze has kept its size. Otherwise it goes on the first or
 * the last open cell, to be dragged from there.
 * @param {Given} given
 * @param {Earlier} earlier
 * @returns {Promise<MazeInspection>}
 */
async function inspectWithEnds(given, earlier) {
  try {
    const inspection = await inspectGiven(given);
    return { ...inspection, notes: inspection.notes.map(asNote) };
  } catch (error) {
    if (!isRefusal(error, "no-start", "no-goal")) throw error;
    const map = await inspectGiven({ ...given, ends_follow: true });
    const grid = gridOf(map);
    const isStart = isRefusal(error, "no-start");
    const before = isStart ? earlier.start : earlier.goal;
    const isSameSize = grid.width === earlier.grid.width && grid.height === earlier.grid.height;
    const stays = isSameSize && isOpen(grid.costs[before]);
    const outermost = isStart ? grid.costs.findIndex(isOpen) : grid.costs.findLastIndex(isOpen);
    const name = nameOf(grid, stays ? before : outermost);
    const read = await inspectWithEnds({ ...given, [isStart ? "from" : "to"]: name }, earlier);
    if (stays) return read;
    return { ...read, notes: [...new Set([...read.notes, t("maze.ends-placed")])] };
  }
}

/** @type {(given: Given, earlier: Earlier) => Promise<MazeInspection>} */
export async function readMaze(given, earlier) {
  if (given.text.length > MOST_CHARACTERS) throw tooLarge();
  const inspection = await inspectWithEnds(given, earlier);
  const { width, height } = gridOf(inspection);
  if (Math.max(width, height) > LONGEST_SIDE || inspection.text.length > MOST_CHARACTERS) throw tooLarge();
  return inspection;
}

/** A file as text where it is ASCII, since bytes take more room. @type {(file: File) => Promise<Given>} */
export async function contentOf(file) {
  if (file.size > MOST_CHARACTERS) throw tooLarge();
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isAscii = bytes.every((byte) => byte > 0 && byte < 128);
  if (isAscii) return { text: new TextDecoder().decode(bytes) };
  if (bytes.length > MOST_BYTES) throw tooLarge();
  return { text: "", bytes: [...bytes] };
}
