// Which game is on the table, and keeping the engine's view of it current.

import { levelAfter, levelIn, levelSetup } from "./campaign.js";
import { stopClock } from "./clock.js";
import { request } from "./engine.js";
import { familyNamed, gameKinds } from "./families.js";
import { enqueue, showError } from "./jobs.js";
import { addRecent, isRestartOf, removeRecent } from "./recent.js";
import { state, update } from "./store.js";

/** @import { Inspection } from "../engine/types.js" */
/** @import { GameSetup } from "./family.js" */
/** @import { Game, SearchSettings, Session } from "./types.js" */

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
  const position = await request(game.puzzle, { kind: "play", moves: played.join(" "), pushed });
  return { shown: position.moves ?? played, position };
}

/**
 * Shows the position that the game's moves now lead to.
 * @param {Session} session
 */
export async function showPosition(session) {
  Object.assign(session, await locate(session.game));
  update({ notice: null, hint: null, win: null });
}

/** @param {Game} game */
export async function narrateDemo({ puzzle, demo }) {
  return demo ? await request(puzzle, { kind: "narrate", moves: demo.moves.join(" ") }) : [];
}

/**
 * Finds the best way from the start in the background. That also readies the tables for the first hint.
 * @param {Session} session
 */
async function findPar({ game }) {
  parSearch.abort();
  parSearch = new AbortController();
  const command = /** @type {const} */ ({ kind: "solve", moves: "", method: PAR_METHOD, watch: 0 });
  const plan = await request(game.puzzle, command, { signal: parSearch.signal }).catch(() => null);
  if (plan) update({ par: plan.report });
}

/**
 * Puts a game on the table, asking the engine afresh for all that is shown. Whatever game the tab had joins the
 * recent ones. Call it in turn.
 * @param {string} id
 * @param {Game} game
 */
export async function loadSession(id, game) {
  const family = familyNamed(game.puzzle.family);
  if (!family) return;
  const [inspection, place, demoCaptions] = await Promise.all([
    request(game.puzzle, { kind: "inspect" }),
    locate(game),
    narrateDemo(game),
  ]);
  const session = { id, game, family, inspection, ...place };
  if (state.session?.game !== game) {
    stopClock();
    state.job?.cancel();
    Object.assign(state, { par: null, watch: null, playing: false, win: null, replaced: null });
  }
  const old = state.saved.games[id];
  if (old && old !== game) state.replaced = addRecent(id, old);
  state.saved.active = id;
  state.saved.games[id] = game;
  update({ session, demoCaptions, advice: null, hint: null });
  if (!state.par) findPar(session);
}

/**
 * @param {GameSetup} setup
 * @param {SearchSettings["algorithm"]} algorithm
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
  return enqueue(async () => {
    const kind = gameKinds().find((kind) => kind.id === id) ?? gameKinds()[0];
    const tab = id === SHARED && SHARED in state.saved.games ? SHARED : kind.id;
    const saved = state.saved.games[tab];
    if (state.session) state.notice = null;
    try {
      if (saved) return await loadSession(tab, saved);
    } catch (error) {
      showError(error);
    }
    await loadSession(kind.id, newGame(await kind.first(), kind.algorithm));
  });
}

/**
 * The table's way of searching, for another puzzle. Unless the user chose the algorithm, it is one that suits.
 * @param {Session} session
 * @param {Inspection} inspection The other puzzle's.
 * @returns {SearchSettings}
 */
function searchFor({ id, game: { search }, family }, inspection) {
  const heuristic = family.heuristics(inspection).includes(search.heuristic) ? search.heuristic : "";
  const defaultAlgorithm = gameKinds().find((kind) => kind.id === id)?.algorithm ?? "auto";
  // A game may have been saved without `chosen`.
  const isChosen = search.chosen ?? ![defaultAlgorithm, "auto"].includes(search.algorithm);
  if (isChosen) return { ...search, heuristic };
  if (family.needsTunedSolver?.(inspection)) return { ...search, heuristic, algorithm: "auto", watch: false };
  return { ...search, heuristic, algorithm: search.watch ? search.algorithm : defaultAlgorithm };
}

/**
 * Acts in turn on the game that is then on the table. A tab that was still opening has opened by then.
 * @param {(session: Session) => void | Promise<void>} act
 */
const withSession = (act) => enqueue(() => (state.session ? act(state.session) : undefined));

/**
 * @param {Session} session
 * @param {GameSetup} setup
 */
async function loadNewGame(session, setup) {
  const kind = gameKinds().find(({ id }) => id === setup.tab);
  state.notice = null;
  if (kind && kind.id !== session.id) return await loadSession(kind.id, newGame(setup, kind.algorithm));
  const search = searchFor(session, await request(setup.puzzle, { kind: "inspect" }));
  await loadSession(session.id, { ...newGame(setup), search });
}

/**
 * Begins another puzzle in its own tab or else the open one, in Manual mode.
 * @param {GameSetup} setup
 */
export const startGame = (setup) => withSession((session) => loadNewGame(session, setup));

export const openNewGame = () => withSession((session) => session.family.chooseNew(session));

/** @param {"start" | "goal"} part */
export const openEditor = (part) => withSession((session) => session.family.edit(session, part));

/**
 * Puts one of the recent games back in its tab. Call it in turn.
 * @param {string} key
 */
export async function restoreRecent(key) {
  const entry = state.saved.recent?.[key];
  if (!entry) return;
  const current = state.saved.games[entry.tab];
  state.notice = null;
  await loadSession(entry.tab, entry.game);
  removeRecent(key);
  // Undoing a restart leaves nothing that is worth a place in the list.
  if (state.replaced && current && isRestartOf(current, entry.game)) removeRecent(state.replaced);
  update({ replaced: null });
}

export function startNextGame() {
  withSession(async (session) => {
    const level = levelIn(session.game.category);
    if (level) return await loadNewGame(session, levelSetup(levelAfter(level)));
    // Making a puzzle can take a while, so it does not hold the turn.
    session.family.next(session.game, session.inspection).then(startGame, showError);
  });
}

/** Asks the engine again for everything that is shown. */
export function reload() {
  return enqueue(async () => {
    if (state.session) await loadSession(state.session.id, state.session.game);
  });
}
