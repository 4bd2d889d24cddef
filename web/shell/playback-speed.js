// How fast auto-play goes, in the Machine and in the Lab.

/** The speeds on offer, in steps a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];

/**
 * The wait before the next tick, and how many steps it takes.
 * @param {number} stepsPerSecond
 * @param {number} maxTicksPerSecond Each tick redraws, so beyond this a tick takes several steps.
 */
export function tickRate(stepsPerSecond, maxTicksPerSecond) {
  const ticksPerSecond = Math.min(stepsPerSecond, maxTicksPerSecond);
  return { milliseconds: 1000 / ticksPerSecond, steps: Math.round(stepsPerSecond / ticksPerSecond) };
}
