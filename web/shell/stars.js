// Stars and streaks. They are kept as a list that only grows, so that tabs and files merge by joining theirs.
// An entry is a category and its stars: "campaign cars-12 3", or "daily eight 2026-12-29 2".

export const MAX_STARS = 3;
/** A game of up to this many times par earns two stars. */
const NEAR_PAR = 1.5;
const MILLISECONDS_PER_DAY = 86_400_000;

/** @type {(id: string) => string} */
export const levelCategory = (id) => `campaign ${id}`;

/** @type {(kind: string, date: string) => string} */
export const dailyCategory = (kind, date) => `daily ${kind} ${date}`;

/** @param {string} category */
export const earnsStars = (category) => /^(campaign|daily) /.test(category);

/** The game and the date of a daily puzzle. @param {string} category */
export function dailyIn(category) {
  const [, kind, date] = category.match(/^daily (\w+) (\d{4}-(?:0\d|1[0-2])-[0-3]\d)$/) ?? [];
  return kind && !Number.isNaN(Date.parse(date)) ? { kind, date } : undefined;
}

/**
 * One star for finishing, however it was done, and more only without help.
 * @param {number} moves
 * @param {number | undefined} par Only a proved one.
 * @param {boolean} isUnaided
 */
export function starsFor(moves, par, isUnaided) {
  if (!isUnaided || par === undefined) return 1;
  if (moves <= par) return MAX_STARS;
  return moves <= Math.ceil(par * NEAR_PAR) ? 2 : 1;
}

/** The most stars earned, or 0. @type {(progress: string[] | undefined, category: string) => number} */
export const starsIn = (progress, category) =>
  [3, 2, 1].find((stars) => progress?.includes(`${category} ${stars}`)) ?? 0;

/** @type {(progress: string[] | undefined, category: string, stars: number) => string[]} */
export const withStars = (progress = [], category, stars) =>
  stars > starsIn(progress, category) ? [...progress, `${category} ${stars}`] : progress;

/** @param {number} stars */
export const drawStars = (stars) => "★".repeat(stars).padEnd(MAX_STARS, "☆");

/** The date on the player's own calendar, as 2026-12-29. */
export const today = (now = new Date()) =>
  new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);

/** @param {string} date */
const dayBefore = (date) => new Date(Date.parse(date) - MILLISECONDS_PER_DAY).toISOString().slice(0, 10);

/**
 * The days in a row on which a game's daily puzzle was solved. A day that is not over yet breaks nothing.
 * @type {(progress: string[] | undefined, kind: string, date: string) => number}
 */
export function streakOf(progress, kind, date) {
  /** @param {string} day */
  const isSolved = (day) => starsIn(progress, dailyCategory(kind, day)) > 0;
  let days = 0;
  for (let day = isSolved(date) ? date : dayBefore(date); isSolved(day); day = dayBefore(day)) days += 1;
  return days;
}
