// How fast auto-play goes, in the Machine and in the Lab.

/** The speeds on offer, in steps a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];

/**
 * The wait before the next tick, and how many steps it takes.
 * @param {number} stepsASecond
 * @param {number} mostTicksASecond Each tick redraws, so beyond this a tick takes several steps.
 */
export function paceOf(stepsASecond, mostTicksASecond) {
  const ticksASecond = Math.min(stepsASecond, mostTicksASecond);
  return { milliseconds: 1000 / ticksASecond, steps: Math.round(stepsASecond / ticksASecond) };
}
