// How the page compares costs: by the engine's rule, that they are equal unless rounding cannot explain the difference.

/** A recording holds its values in single precision, whose last few bits are noise. */
const RECORDED_ERROR = 2 ** -21;
const MAX_DECIMALS = 12;

/** @type {(first: number, second: number, relativeError: number) => boolean} */
const isWithin = (first, second, relativeError) =>
  first === second || Math.abs(first - second) <= relativeError * Math.min(Math.abs(first), Math.abs(second));

/**
 * Whether two paths of up to so many moves cost the same. Whole numbers have no rounding error.
 * @type {(first: number, second: number, moves: number) => boolean}
 */
export function isSameCost(first, second, moves) {
  const areWhole = Number.isSafeInteger(first) && Number.isSafeInteger(second);
  return isWithin(first, second, areWhole ? 0 : (6 + moves) * Number.EPSILON);
}

/** Whether two values from a recording are the same. @type {(first: number, second: number) => boolean} */
export const isSameRecorded = (first, second) => isWithin(first, second, RECORDED_ERROR);

/**
 * JSON has no infinity, so the engine sends null in its place, which arithmetic would take for 0.
 * @param {import("../engine/types.js").Recording} recording It is changed in place.
 */
export function restoreInfinities(recording) {
  const { nodes } = recording;
  for (const name of /** @type {const} */ (["g", "h", "f"]))
    nodes[name] = nodes[name].map((value) => value ?? Infinity);
  return recording;
}

/**
 * Two values that a sentence compares, with as many decimals as it takes to tell them apart.
 * @type {(first: number, second: number, format: (value: number) => string) => string[]}
 */
export function toldApart(first, second, format) {
  let shown = [format(first), format(second)];
  for (let digits = 3; shown[0] === shown[1] && first !== second && digits <= MAX_DECIMALS; digits++)
    shown = [first, second].map((value) => String(Number(value.toFixed(digits))));
  return shown;
}
