// Which game is on the table, and keeping the engine's view of it current.

import { freshLevel, levelAfter, levelIn } from "./campaign.js";
import { stopClock } from "./clock.js";
import { ask } from "./engine.js";
import { familyNamed, gameKinds } from "./families.js";
import { inTurn, showError } from "./jobs.js";
import { forgetRecent, isRestartOf, keepRecent } from "./recent.js";
import { state, update } from "./store.js";

/** @import { Inspection } from "../engine/types.js" */
/** @import { Fresh } from "./family.js" */
/** @import { Game, SearchChoice, Table } from "./types.js" */

/** The tab for a puzzle from a link, so that opening one never replaces a game in progress. */
export const SHARED = "shared";

/** Par is looked for unasked, so it may not take long. */
const PAR_METHOD = { timeout: 10, max_nodes: 5_000_000 };

let parSearch = new AbortController();

/**
 * The position on the board, and the moves that lead to it. The Machine's moves may join the player's, and the
 * engine counts them. A replay counts as it was played.
 * @param {Game} game
 */
async function locate(game) {
  const demo = game.mode === "machine" ? game.demo : null;
  const { moves, cursor } = demo ?? game;
  const played = moves.slice(0, demo?.report ? Math.min(demo.from, cursor) : cursor);
  const pushed = moves.slice(played.length, cursor).join(" ") || undefined;
  const position = await ask(game.puzzle, { kind: "play", moves: played.join(" "), pushed });
  return { shown: position.moves ?? played, position };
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
 * Puts a game on the table, asking the engine afresh for all that is shown. Whatever game the tab had joins the
 * recent ones. Call it in turn.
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
    Object.assign(state, { par: null, watch: null, playing: false, win: null, replaced: null });
  }
  const old = state.saved.games[id];
  if (old && old !== game) state.replaced = keepRecent(id, old);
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
export function newGame({ puzzle, category, coach }, algorithm = "auto") {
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
    ...(coach && { coach }),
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
 * The table's way of searching, for another puzzle. Unless the user chose the algorithm, it is one that suits.
 * @param {Table} table
 * @param {Inspection} inspection The other puzzle's.
 * @returns {SearchChoice}
 */
function searchFor({ id, game: { search }, family }, inspection) {
  const heuristic = family.heuristics(inspection).includes(search.heuristic) ? search.heuristic : "";
  const usual = gameKinds().find((kind) => kind.id === id)?.algorithm ?? "auto";
  // A game may have been saved without `chosen`.
  const isChosen = search.chosen ?? ![usual, "auto"].includes(search.algorithm);
  if (isChosen) return { ...search, heuristic };
  if (family.needsTunedSolver?.(inspection)) return { ...search, heuristic, algorithm: "auto", watch: false };
  return { ...search, heuristic, algorithm: search.watch ? search.algorithm : usual };
}

/**
 * Acts in turn on the game that is then on the table. A tab that was still opening has opened by then.
 * @param {(table: Table) => void | Promise<void>} act
 */
const atTable = (act) => inTurn(() => (state.table ? act(state.table) : undefined));

/**
 * @param {Table} table
 * @param {Fresh} fresh
 */
async function layFresh(table, fresh) {
  const kind = gameKinds().find(({ id }) => id === fresh.tab);
  state.notice = null;
  if (kind && kind.id !== table.id) return await layTable(kind.id, newGame(fresh, kind.algorithm));
  const search = searchFor(table, await ask(fresh.puzzle, { kind: "inspect" }));
  await layTable(table.id, { ...newGame(fresh), search });
}

/**
 * Begins another puzzle in its own tab or else the open one, in Manual mode.
 * @param {Fresh} fresh
 */
export const begin = (fresh) => atTable((table) => layFresh(table, fresh));

export const openNewGame = () => atTable((table) => table.family.chooseNew(table));

/** @param {"start" | "goal"} part */
export const openEditor = (part) => atTable((table) => table.family.edit(table, part));

/**
 * Puts one of the recent games back in its tab. Call it in turn.
 * @param {string} key
 */
export async function bringBack(key) {
  const entry = state.saved.recent?.[key];
  if (!entry) return;
  const current = state.saved.games[entry.tab];
  state.notice = null;
  await layTable(entry.tab, entry.game);
  forgetRecent(key);
  // Undoing a restart leaves nothing that is worth a place in the list.
  if (state.replaced && current && isRestartOf(current, entry.game)) forgetRecent(state.replaced);
  update({ replaced: null });
}

export function beginNext() {
  atTable(async (table) => {
    const level = levelIn(table.game.category);
    if (level) return await layFresh(table, freshLevel(levelAfter(level)));
    // Making a puzzle can take a while, so it does not hold the turn.
    table.family.next(table.game, table.inspection).then(begin, showError);
  });
}

/** Asks the engine again for everything that is shown. */
export function reload() {
  return inTurn(async () => {
    if (state.table) await layTable(state.table.id, state.table.game);
  });
}
