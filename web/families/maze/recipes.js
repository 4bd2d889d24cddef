// New mazes, by size, generator and loops.

import { randomSeed } from "../../engine/client.js";
import { clamp } from "../../shell/clamp.js";
import { h, refresh } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { t } from "../../shell/language.js";
import { makeAndStart } from "../../shell/session.js";
import { earnsStars } from "../../shell/stars.js";
import { gameModeButtons } from "../../views/campaign.js";
import { button, choiceField, field, openDialog, select } from "../../views/controls.js";
import { source } from "./engine.js";
import { gridOf } from "./grid.js";

/** @import { Generator } from "../../engine/types.js" */
/** @import { GameSetup } from "../../shell/family.js" */
/** @import { Game, Session } from "../../shell/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @typedef {{ width: number, height: number, generator: Generator, loops: number }} Recipe In rooms and per cent. */

/** @type {Generator[]} */
const GENERATORS = ["backtracker", "prim", "kruskal", "wilson", "eller", "division"];
const SIDES = [5, 10, 20, 50, 100, 200];
const LOOPS = [0, 10, 25, 50, 100];
const MIN_ROOMS = 2;
const MAX_ROOMS = 200;

/** @type {Recipe} */
export const DEFAULT_RECIPE = { width: 10, height: 10, generator: "backtracker", loops: 0 };

/** @param {number} rooms */
const withinBounds = (rooms) => clamp(Math.round(rooms) || 0, MIN_ROOMS, MAX_ROOMS);

/** A category is `10x10 prim 25`, or `21x21 custom` with the size in cells. @param {string} category */
function readCategory(category) {
  const [size, name, loops] = category.split(" ");
  const [width, height] = size.split("x").map(Number);
  return {
    width,
    height,
    generator: GENERATORS.find((known) => known === name),
    loops: clamp(Number(loops) || 0, 0, 100),
  };
}

/** @param {string} category */
export function describeCategory(category) {
  const { width, height, generator, loops } = readCategory(category);
  if (!generator) return t("maze.category-custom", { width, height });
  const key = loops ? "maze.category-loops" : "maze.category";
  return t(key, { width, height, loops, generator: t(`maze.generator-${generator}`) });
}

/** What makes another maze like this one. @type {(game: Pick<Game, "category">, inspection: MazeInspection) => Recipe} */
export function recipeOf({ category }, inspection) {
  const { generator = DEFAULT_RECIPE.generator, loops } = readCategory(category);
  const { width, height } = gridOf(inspection);
  return { width: withinBounds((width - 1) / 2), height: withinBounds((height - 1) / 2), generator, loops };
}

/** @param {Recipe} recipe */
export function generate({ width, height, generator, loops }, seed = randomSeed()) {
  const recipe = { seed, size: { width, height }, generator, loops: loops / 100 };
  // Every request names a puzzle, which here only says the family.
  const made = request({ family: "maze", text: "SG" }, { kind: "new", recipe });
  return /** @type {Promise<MazeInspection>} */ (made);
}

/** @type {(recipe: Recipe) => Promise<GameSetup>} */
export const setupFromRecipe = async (recipe) => ({
  puzzle: source(await generate(recipe)),
  category: `${recipe.width}x${recipe.height} ${recipe.generator} ${recipe.loops}`,
});

/** @param {number} seed */
export const daily = async (seed) =>
  source(await generate({ width: 14, height: 14, generator: "wilson", loops: 10 }, seed));

/** Fields that change a recipe in place. @param {Recipe} recipe */
export function recipeFields(recipe) {
  /** @param {Partial<Recipe>} changes */
  const change = (changes) => {
    Object.assign(recipe, changes);
    refresh();
  };
  /** @param {"width" | "height"} side */
  const rooms = (side) => {
    const onchange = () => {
      input.valueAsNumber = withinBounds(input.valueAsNumber);
      change({ [side]: input.valueAsNumber });
    };
    /** @type {HTMLInputElement} */
    const input = h("input", {
      type: "number",
      min: MIN_ROOMS,
      max: MAX_ROOMS,
      value: () => recipe[side],
      onchange,
    });
    return field(t(`maze.${side}`), input);
  };
  /** @type {[Generator, string][]} */
  const generators = GENERATORS.map((name) => [name, t(`maze.generator-${name}`)]);
  /** @type {[string, string][]} */
  const shares = LOOPS.map((loops) => [String(loops), `${loops}%`]);
  return h(
    "div",
    { class: "form" },
    rooms("width"),
    rooms("height"),
    field(
      t("maze.generator"),
      select(
        generators,
        () => recipe.generator,
        (generator) => change({ generator }),
      ),
    ),
    field(
      t("maze.opened"),
      select(
        shares,
        () => String(recipe.loops),
        (loops) => change({ loops: Number(loops) }),
      ),
    ),
  );
}

/** @param {Session<MazeInspection>} session */
export function chooseNew(session) {
  // A level's size was not the player's choice.
  const recipe = earnsStars(session.game.category)
    ? { ...DEFAULT_RECIPE }
    : recipeOf(session.game, session.inspection);
  openDialog(t("action.new"), (close) => {
    const start = () => {
      close();
      makeAndStart(() => setupFromRecipe(recipe));
    };
    return [
      gameModeButtons(session, close),
      choiceField(
        t("maze.size"),
        SIDES.map((side) => [side, String(side)]),
        () => (recipe.width === recipe.height ? recipe.width : 0),
        (side) => Object.assign(recipe, { width: side, height: side }),
      ),
      recipeFields(recipe),
      h("p", { class: "muted" }, () => t(`maze.about-${recipe.generator}`)),
      button(t("maze.generate"), start, { class: "primary", icon: "shuffle", autofocus: true }),
    ];
  });
}
