// How the page compares costs: by the engine's rule, that they are equal unless rounding cannot explain the difference.

/** A recording holds its values in single precision, whose last few bits are noise. */
const RECORDED_ERROR = 2 ** -21;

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
