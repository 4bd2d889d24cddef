// New boards, by size and difficulty.

import { randomSeed } from "../../engine/client.js";
import { h, refresh } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { runJob } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { makeAndStart, startGame } from "../../shell/session.js";
import { earnsStars } from "../../shell/stars.js";
import { state } from "../../shell/store.js";
import { gameModeButton, gameModeButtons } from "../../views/campaign.js";
import { button, choiceField, field, openDialog, select } from "../../views/controls.js";
import { readGrid, writeGrid } from "./drawing.js";
import { source } from "./engine.js";
import { FIRST_LESSON } from "./lesson.js";
import { choosePicture } from "./picture-chooser.js";

/** @import { Source } from "../../engine/types.js" */
/** @import { GameSetup } from "../../shell/family.js" */
/** @import { Session } from "../../shell/types.js" */
/** @import { TilesInspection } from "./engine.js" */

export const LEVELS = ["easy", "medium", "hard", "random"];
export const MAX_SIDE = 12;
/** Each level's share of a hard board's distance. @type {Record<string, number | undefined>} */
const DISTANCE_FRACTIONS = { easy: 0.32, medium: 0.62, hard: 1 };
/** No 2x2 board is further from its goal. */
const MAX_DISTANCE_2X2 = 6;

/** @type {(width: number, height: number) => string} */
export const anyBoard = (width, height) =>
  writeGrid({ width, height, tiles: Array.from({ length: width * height }, (_, cell) => cell) });

/** @type {(board: string, level: string) => string} */
export const category = (board, level) => `${readGrid(board).width}x${readGrid(board).height} ${level}`;

/** Whether the engine has tables for a size. @type {(width: number, height: number) => boolean} */
export const hasTables = (width, height) => width * height <= 16 && Math.max(width, height) <= 6;

/**
 * About a typical random board's distance. With no tables it is less, since an exact one takes a search.
 * @type {(width: number, height: number) => number}
 */
function hardDistance(width, height) {
  const cells = width * height;
  if (cells === 4) return MAX_DISTANCE_2X2;
  return hasTables(width, height) ? Math.min(3 * cells - 2, 45) : Math.min(1.5 * cells, 120);
}

/**
 * The exact distance that a level stands for. None for "random".
 * @param {string} board
 * @param {string} level
 */
function distanceOf(board, level) {
  const { width, height } = readGrid(board);
  const fraction = DISTANCE_FRACTIONS[level];
  return fraction && Math.round(fraction * hardDistance(width, height));
}

/**
 * @param {string} board Any board of the size wanted.
 * @param {string} goal A goal's name, or a board.
 * @param {string} level
 * @returns {Promise<GameSetup>}
 */
export async function shuffle(board, goal, level) {
  const recipe = { seed: randomSeed(), distance: distanceOf(board, level) };
  const puzzle = source(board, goal);
  const command = /** @type {const} */ ({ kind: "new", recipe });
  // An exact distance takes a search. It can be cancelled once there is a game to go back to.
  const made = await (state.session ? runJob("new", puzzle, command) : request(puzzle, command));
  return { puzzle: source(made.start, made.goal), category: category(made.start, level) };
}

/** @type {(side: number, distance: number) => (seed: number) => Promise<Source>} */
export const daily = (side, distance) => async (seed) => {
  const made = await runJob("new", source(anyBoard(side, side), "ordered"), {
    kind: "new",
    recipe: { seed, distance },
  });
  return source(made.start, made.goal);
};

/**
 * Two lists for a width and a height.
 * @param {() => { width: number, height: number }} size
 * @param {(width: number, height: number) => void} resize
 */
export function sizeFields(size, resize) {
  /** @type {[string, string][]} */
  const sides = Array.from({ length: MAX_SIDE - 1 }, (_, index) => [String(index + 2), String(index + 2)]);
  return [
    field(
      t("tiles.width"),
      select(
        sides,
        () => String(size().width),
        (width) => resize(Number(width), size().height),
      ),
    ),
    field(
      t("tiles.height"),
      select(
        sides,
        () => String(size().height),
        (height) => resize(size().width, Number(height)),
      ),
    ),
  ];
}

/** @param {string} played A category. */
export const levelOf = (played) =>
  LEVELS.find((level) => played.endsWith(level)) ?? (played === "lesson" ? "medium" : "random");

/** @param {Session<TilesInspection>} session */
export function chooseNew(session) {
  const { game, inspection } = session;
  const current = readGrid(inspection.goal);
  // A level's size was not the player's choice, so the tab's own is offered.
  const isLevel = earnsStars(game.category);
  const usual =
    session.id === "eight"
      ? { width: 3, height: 3, level: "medium" }
      : { width: 4, height: 4, level: "random" };
  let { width, height, level } = isLevel ? usual : { ...current, level: levelOf(game.category) };
  /** @type {(width: number, height: number) => void} */
  const resize = (...size) => {
    [width, height] = size;
    refresh();
  };
  openDialog(t("action.new"), (close) => {
    const start = () => {
      const isSameSize = width === current.width && height === current.height;
      const goal = isSameSize ? inspection.goal : "ordered";
      close();
      const goalChosen = isSameSize && game.goalChosen;
      makeAndStart(async () => ({ ...(await shuffle(anyBoard(width, height), goal, level)), goalChosen }));
    };
    const moves = () => {
      const count = distanceOf(anyBoard(width, height), level);
      return count ? t("tiles.exactly", { count }) : t("tiles.evenly");
    };
    return [
      gameModeButtons(
        session,
        close,
        gameModeButton(t("tiles.lesson"), t("tiles.about-lesson"), close, () => startGame(FIRST_LESSON)),
        gameModeButton(t("tiles.picture"), t("tiles.about-picture"), close, choosePicture),
      ),
      choiceField(
        t("tiles.size"),
        [3, 4, 5, 6].map((side) => [side, `${side}×${side}`]),
        () => (width === height ? width : 0),
        (side) => resize(side, side),
      ),
      h(
        "div",
        { class: "form" },
        sizeFields(() => ({ width, height }), resize),
      ),
      choiceField(
        t("tiles.difficulty"),
        LEVELS.map((name) => [name, t(`tiles.level-${name}`)]),
        () => level,
        (chosen) => {
          level = chosen;
        },
      ),
      h("p", { class: "muted" }, moves),
      button(t("tiles.shuffle"), start, { class: "primary", icon: "shuffle", autofocus: true }),
    ];
  });
}
