// The puzzles on offer: built-in levels, fresh layouts and fresh car parks.
// A game's category is "level ID", "fresh DISTANCE", "park DISTANCE" or "custom".

import { randomSeed } from "../../engine/client.js";
import { request } from "../../shell/engine.js";
import { runJob, showError } from "../../shell/jobs.js";
import { language, t } from "../../shell/language.js";
import { clearedWithHelp, resultsIn, summarise } from "../../shell/records.js";
import { state, update } from "../../shell/store.js";
import { inspect, source } from "./engine.js";

/** @import { Level, Source } from "../../engine/types.js" */
/** @import { Family, GameSetup } from "../../shell/family.js" */
/** @import { BlocksInspection, Layout } from "./engine.js" */

/** No 4x5 layout needs more moves. */
export const MAX_DISTANCE = 138;

export const PARK_DISTANCES = { easy: 8, medium: 14, hard: 20, expert: 25 };
export const PARK_SIZE = { width: 6, height: 6 };

/** @type {Source} */
const CLASSIC = { family: "blocks", text: "横刀立马" };

/** The classic layout, with the coach to lead from one milestone to the next. @type {GameSetup} */
export const LESSON = { puzzle: CLASSIC, category: "level heng-dao-li-ma", tab: "blocks", coach: "moves" };

/** By language, since the engine words the names. @type {Map<string, { list: Level[], loading: Promise<Level[]> }>} */
const catalogues = new Map();

function catalogue() {
  const known = catalogues.get(language());
  if (known) return known;
  const entry = {
    list: /** @type {Level[]} */ ([]),
    loading: request(CLASSIC, { kind: "levels" }).then((levels) =>
      levels.sort((a, b) => (a.par ?? Number.MAX_VALUE) - (b.par ?? Number.MAX_VALUE)),
    ),
  };
  entry.loading.then((list) => {
    entry.list = list;
    update();
  }, showError);
  catalogues.set(language(), entry);
  return entry;
}

/** The levels, from easy to hard. */
export const loadLevels = () => catalogue().loading;

/** @param {Level} level */
const categoryOf = ({ id }) => `level ${id}`;

/** @type {(level: Level) => GameSetup} */
export const setupFromLevel = (level) => ({ puzzle: source(level), category: categoryOf(level) });

/**
 * The level that a game plays, once the levels have come. A shared one is known by its layout.
 * @type {(layout: Layout, category?: string) => Level | undefined}
 */
export const levelOf = ({ start, goal, lanes }, category) =>
  catalogue().list.find(
    (level) => categoryOf(level) === category || (level.start === start && level.goal === goal && !lanes),
  );

/** @type {(layout: Layout) => GameSetup} */
export function custom(layout) {
  const level = levelOf(layout);
  return level ? setupFromLevel(level) : { puzzle: source(layout), category: "custom" };
}

/** The player's fewest moves, or null. @param {Level} level */
export function bestAt(level) {
  const { games, moves } = summarise(resultsIn("blocks", categoryOf(level)));
  return games > 0 ? moves : null;
}

/** @param {Level} level */
export const wasHelpedAt = (level) => clearedWithHelp("blocks", categoryOf(level));

export async function first() {
  const [inspection] = await Promise.all([inspect(CLASSIC), loadLevels()]);
  return custom(inspection);
}

/** @type {(distance: number) => Promise<GameSetup>} */
export async function generate(distance) {
  const made = await request(CLASSIC, { kind: "new", recipe: { seed: randomSeed(), distance } });
  return { puzzle: source(made), category: `fresh ${distance}` };
}

/** @type {(seed: number) => Promise<Source>} */
export const daily = async (seed) =>
  source(await request(CLASSIC, { kind: "new", recipe: { seed, distance: 25 } }));

/** @param {Layout} layout */
export const tabFor = ({ lanes }) => (lanes ? "cars" : "blocks");

/** @type {(distance: number, seed?: number) => Promise<GameSetup>} */
export async function generateCarPark(distance, seed = randomSeed()) {
  const command = /** @type {const} */ ({ kind: "new", recipe: { seed, distance, size: PARK_SIZE } });
  // A hard one takes a search. It can be cancelled once there is a game to go back to.
  const made = await (state.session ? runJob("new", CLASSIC, command) : request(CLASSIC, command));
  return { puzzle: source(/** @type {BlocksInspection} */ (made)), category: `park ${distance}` };
}

/** @type {(seed: number) => Promise<Source>} */
export const dailyCarPark = async (seed) => (await generateCarPark(16, seed)).puzzle;

/** @param {string} category */
export const parkDistanceIn = (category) => Number(category.match(/^park (\d+)$/)?.[1] ?? 0);

/** @param {string} category */
export const distanceIn = (category) => Number(category.match(/^fresh (\d+)$/)?.[1] ?? 0);

/** @type {Family<BlocksInspection>["next"]} */
export async function next({ category }, inspection) {
  if (inspection.lanes) return await generateCarPark(parkDistanceIn(category) || PARK_DISTANCES.medium);
  if (distanceIn(category)) return await generate(distanceIn(category));
  const levels = (await loadLevels()).filter(({ par }) => par !== null);
  const current = levelOf(inspection, category);
  return setupFromLevel(levels[current ? (levels.indexOf(current) + 1) % levels.length : 0]);
}

/** @param {string} category */
export function describeCategory(category) {
  if (distanceIn(category)) return t("blocks.fresh-of", { count: distanceIn(category) });
  if (parkDistanceIn(category)) return t("blocks.park-of", { count: parkDistanceIn(category) });
  if (!category.startsWith("level ")) return t("blocks.custom");
  return (
    catalogue().list.find((level) => categoryOf(level) === category)?.name ?? category.slice("level ".length)
  );
}
