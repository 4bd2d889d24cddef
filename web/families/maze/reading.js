// Has the engine read what was typed or dropped.

import { EngineError } from "../../engine/client.js";
import { t } from "../../shell/language.js";
import { inspect } from "./engine.js";
import { gridOf, nameOf, WALL } from "./grid.js";

/** @import { MazeSetup } from "../../engine/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @typedef {MazeSetup & { text: string, bytes?: number[] }} Given */

/** Every move sends the maze to the engine, and the browser must have room to save it. */
const LONGEST_SIDE = 1024;
/** A request may be 4 MB, and a byte takes up to four characters in it. */
const MOST_CHARACTERS = 3_500_000;
const MOST_BYTES = 1_000_000;

const tooLarge = () => new Error(t("maze.too-large-to-play", { most: LONGEST_SIDE }));

/** @param {Given} given */
const inspectGiven = (given) => inspect({ family: "maze", ...given });

/** @param {number} cost */
const isOpen = (cost) => cost !== WALL;

/** @type {(error: unknown, ...codes: string[]) => boolean} */
const isRefusal = (error, ...codes) =>
  error instanceof EngineError && codes.includes(error.report.error?.code ?? "");

/**
 * An end that is not marked goes on the first or the last open cell, to be dragged from there.
 * @param {Given} given
 * @returns {Promise<MazeInspection>}
 */
async function inspectWithEnds(given) {
  try {
    return await inspectGiven(given);
  } catch (error) {
    if (!isRefusal(error, "no-start", "no-goal")) throw error;
    const map = await inspectGiven({ ...given, ends_follow: true });
    const grid = gridOf(map);
    const from = nameOf(grid, grid.costs.findIndex(isOpen));
    const to = nameOf(grid, grid.costs.findLastIndex(isOpen));
    const ends = isRefusal(error, "no-start") ? { from } : { to };
    const read = await inspectWithEnds({ ...given, ...ends });
    return { ...read, notes: [...new Set([...read.notes, t("maze.ends-placed")])] };
  }
}

/** @param {Given} given */
export async function readMaze(given) {
  if (given.text.length > MOST_CHARACTERS) throw tooLarge();
  const inspection = await inspectWithEnds(given);
  const { width, height } = gridOf(inspection);
  if (Math.max(width, height) > LONGEST_SIDE) throw tooLarge();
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
