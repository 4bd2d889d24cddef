// The campaign's levels and the daily puzzles: which one a game is, and beginning one.

import { gameKinds } from "./families.js";
import { t } from "./language.js";
import { LEVELS } from "./levels.js";
import { dailyCategory, dailyIn, levelCategory, starsIn, today } from "./stars.js";
import { state } from "./store.js";

/** @import { GameSetup } from "./family.js" */
/** @import { CampaignLevel } from "./types.js" */

/** @param {string} category */
export const levelIn = (category) => LEVELS.find(({ id }) => levelCategory(id) === category);

/** @param {CampaignLevel} level */
export const starsAt = ({ id }) => starsIn(state.saved.progress, levelCategory(id));

/** @param {CampaignLevel} level */
export const numberOf = (level) => LEVELS.indexOf(level) + 1;

/** The campaign's name for the game that a level is of. @param {CampaignLevel} level */
export const gameOf = ({ chapter }) => chapter.split("-")[0];

/** A chapter's key is its game and its rank, as in "cars-2". @param {string} chapter */
export function chapterTitle(chapter) {
  const [game, rank] = chapter.split("-");
  return t("campaign.chapter", { game: t(`campaign.game-${game}`), rank: t(`campaign.rank-${rank}`) });
}

/** What a level or a daily puzzle is called. Any other category has no such title. @param {string} category */
export function titleOf(category) {
  const level = levelIn(category);
  if (level) return t("campaign.level", { number: numberOf(level), chapter: chapterTitle(level.chapter) });
  const daily = dailyIn(category);
  return daily && t("daily.of", { date: daily.date });
}

/** @type {(level: CampaignLevel) => GameSetup} */
export function levelSetup({ id, puzzle }) {
  const family = gameKinds().filter((kind) => kind.family === puzzle.family);
  const tab = (family.find((kind) => kind.accepts?.(puzzle)) ?? family[0]).id;
  return { puzzle, category: levelCategory(id), tab };
}

/** The first level with no star from this index on, going round. @param {CampaignLevel[]} levels */
const unsolvedFrom = (levels, index = 0) =>
  [...levels.slice(index), ...levels].find((level) => starsAt(level) === 0) ?? levels[0];

/**
 * Where the player left off: an unsolved level that is on a table, or else the next one after their latest star.
 * @param {CampaignLevel[]} levels
 */
export function levelToContinue(levels) {
  const { games, active, progress = [] } = state.saved;
  /** @param {string | undefined} category */
  const among = (category) => levels.find(({ id }) => levelCategory(id) === category);
  const onTables = [games[active], ...Object.values(games)].map((game) => among(game?.category));
  const starred = progress.map((entry) => among(entry.slice(0, entry.lastIndexOf(" "))));
  const latest = starred.filter(Boolean).at(-1);
  const begun = onTables.find((level) => level && starsAt(level) === 0);
  return begun ?? unsolvedFrom(levels, latest && levels.indexOf(latest));
}

/** @param {CampaignLevel} level */
export const levelAfter = (level) => LEVELS.at(numberOf(level)) ?? unsolvedFrom(LEVELS);

/**
 * Today's puzzle of a game. Its seed is the date's digits, so it is the same for everyone.
 * @param {import("./family.js").GameKind} kind
 * @returns {Promise<GameSetup | undefined>}
 */
export async function dailySetup({ id, daily }) {
  const date = today();
  const puzzle = await daily?.(Number(date.replaceAll("-", "")));
  return puzzle && { puzzle, category: dailyCategory(id, date), tab: id };
}
