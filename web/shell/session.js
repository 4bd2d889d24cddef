// Which game is on the table, and keeping the engine's view of it current.

import { stopClock } from "./clock.js";
import { ask } from "./engine.js";
import { familyNamed, gameKinds } from "./families.js";
import { inTurn, showError } from "./jobs.js";
import { state, update } from "./store.js";

/** @import { Fresh } from "./family.js" */
/** @import { Game, SearchChoice, Table } from "./types.js" */

/** The tab for a puzzle from a link, so that opening one never replaces a game in progress. */
export const SHARED = "shared";

/** Par is looked for unasked, so it may not take long. */
const PAR_METHOD = { timeout: 10, max_nodes: 5_000_000 };

let parSearch = new AbortController();

/**
 * The moves that lead to the position on the board.
 * @param {Game} game
 */
export function movesOnBoard(game) {
  const line = (game.mode === "machine" && game.demo) || game;
  return line.moves.slice(0, line.cursor);
}

/** @param {Game} game */
async function locate(game) {
  const shown = movesOnBoard(game);
  return { shown, position: await ask(game.puzzle, { kind: "play", moves: shown.join(" ") }) };
}

/**
 * Shows the position that the game's moves now lead to.
 * @param {Table} table
 */
export async function showPosition(table) {
  Object.assign(table, await locate(table.game));
  update({ notice: null, hint: null, win: null });
}

/** @param {Game} game */
export async function narrateDemo({ puzzle, demo }) {
  return demo ? await ask(puzzle, { kind: "narrate", moves: demo.moves.join(" ") }) : [];
}

/**
 * Finds the best way from the start in the background. That also readies the tables for the first hint.
 * @param {Table} table
 */
async function findPar({ game }) {
  parSearch.abort();
  parSearch = new AbortController();
  const question = /** @type {const} */ ({ kind: "solve", moves: "", method: PAR_METHOD, watch: 0 });
  const plan = await ask(game.puzzle, question, { signal: parSearch.signal }).catch(() => null);
  if (plan) update({ par: plan.report });
}

/**
 * Puts a game on the table, asking the engine afresh for all that is shown. Call it in turn.
 * @param {string} id
 * @param {Game} game
 */
export async function layTable(id, game) {
  const family = familyNamed(game.puzzle.family);
  if (!family) return;
  const [inspection, place, demoCaptions] = await Promise.all([
    ask(game.puzzle, { kind: "inspect" }),
    locate(game),
    narrateDemo(game),
  ]);
  const table = { id, game, family, inspection, ...place };
  if (state.table?.game !== game) {
    stopClock();
    state.job?.cancel();
    Object.assign(state, { par: null, watch: null, playing: false, win: null });
  }
  state.saved.active = id;
  state.saved.games[id] = game;
  update({ table, demoCaptions, advice: null, hint: null });
  if (!state.par) findPar(table);
}

/**
 * @param {Fresh} fresh
 * @param {SearchChoice["algorithm"]} algorithm
 * @returns {Game}
 */
export function newGame({ puzzle, category }, algorithm = "auto") {
  const search = { algorithm, heuristic: "", depth: null, watch: false };
  return {
    puzzle,
    category,
    moves: [],
    cursor: 0,
    milliseconds: 0,
    counts: true,
    mode: "manual",
    search,
    demo: null,
  };
}

/**
 * Goes to a tab's game, beginning one if there is none.
 * @param {string} id
 */
export function openGame(id) {
  return inTurn(async () => {
    const kind = gameKinds().find((kind) => kind.id === id) ?? gameKinds()[0];
    const tab = id === SHARED && SHARED in state.saved.games ? SHARED : kind.id;
    const saved = state.saved.games[tab];
    if (state.table) state.notice = null;
    try {
      if (saved) return await layTable(tab, saved);
    } catch (error) {
      showError(error);
    }
    await layTable(kind.id, newGame(await kind.first(), kind.algorithm));
  });
}

/**
 * Begins another puzzle in the same tab, in Manual mode.
 * @param {Fresh} fresh
 */
export function begin(fresh) {
  return inTurn(async () => {
    if (!state.table) return;
    const { id, game: old, family } = state.table;
    const game = newGame(fresh);
    const offered = family.heuristics(await ask(fresh.puzzle, { kind: "inspect" }));
    game.search = {
      ...old.search,
      heuristic: offered.includes(old.search.heuristic) ? old.search.heuristic : "",
    };
    state.notice = null;
    await layTable(id, game);
  });
}

export function beginNext() {
  const { table } = state;
  table?.family.next(table.game, table.inspection).then(begin, showError);
}

/** Asks the engine again for everything that is shown. */
export function reload() {
  return inTurn(async () => {
    if (state.table) await layTable(state.table.id, state.table.game);
  });
}
