// Which game is on the table, and keeping the engine's view of it current.

import { levelAfter, levelIn, levelSetup } from "./campaign.js";
import { stopClock } from "./clock.js";
import { request } from "./engine.js";
import { familyNamed, gameKinds } from "./families.js";
import { inheritHelp } from "./help.js";
import { earnedWin, isFinished } from "./history.js";
import { enqueue, showError } from "./jobs.js";
import { saveLab } from "./mode.js";
import { addRecent, isRestartOf, recentGames, removeRecent } from "./recent.js";
import { dailyIn, earnsStars } from "./stars.js";
import { state, update } from "./store.js";

/** @import { Inspection } from "../engine/types.js" */
/** @import { GameSetup } from "./family.js" */
/** @import { Game, SavedLab, SearchSettings, Session } from "./types.js" */

/** The tab for a puzzle from a link, so that opening one never replaces a game in progress. */
export const SHARED = "shared";

/** Par is looked for unasked, so it may not take long. */
const PAR_METHOD = { timeout: 10, max_nodes: 5_000_000 };

/** The Lab shows the answer, so a game that is meant to be played must not open under it. */
const LAB_CLOSED = { open: false };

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
 * @param {Partial<SavedLab>} [lab] Changes to the tab's Lab, which are made at the same moment.
 */
export async function loadSession(id, game, lab) {
  const family = familyNamed(game.puzzle.family);
  if (!family) return;
  const [inspection, place, demoCaptions] = await Promise.all([
    request(game.puzzle, { kind: "inspect" }),
    locate(game),
    narrateDemo(game),
  ]);
  const session = { id, game, family, inspection, ...place };
  if (state.session?.game !== game) {
    state.job?.cancel();
    stopClock();
    // A level that was won still offers the way on.
    const win = earnsStars(game.category) && game.mode === "manual" ? earnedWin(game) : null;
    Object.assign(state, { par: null, watch: null, playing: false, win, replaced: null });
  }
  const old = state.saved.games[id];
  if (old && old !== game) state.replaced = addRecent(id, old);
  state.saved.active = id;
  state.saved.games[id] = game;
  if (lab) saveLab(id, lab);
  update({ session, demoCaptions, advice: null, hint: null });
  if (!state.par) findPar(session);
}

/**
 * @param {GameSetup} setup
 * @param {SearchSettings["algorithm"]} algorithm
 * @returns {Game}
 */
export function newGame({ puzzle, category, coach, following, goalChosen }, algorithm = "auto") {
  const search = { algorithm: following ? "auto" : algorithm, heuristic: "", depth: null, watch: false };
  return {
    puzzle,
    category,
    moves: [],
    cursor: 0,
    milliseconds: 0,
    counts: true,
    mode: following ? "machine" : "manual",
    search,
    demo: null,
    ...(coach && { coach }),
    ...(following && { following }),
    ...(goalChosen && { goalChosen }),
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

/** A day has one puzzle, and a level goes on where it was left. @param {Game} game */
const isResumable = (game) =>
  dailyIn(game.category) !== undefined || (game.mode === "manual" && game.cursor > 0 && !isFinished(game));

/**
 * Goes back to a level or a daily puzzle that has been begun, and gives whether there was one.
 * @type {(tab: string, category: string) => Promise<boolean>}
 */
async function resume(tab, category) {
  const current = state.saved.games[tab];
  if (current?.category === category) {
    if (!isResumable(current)) return false;
    await loadSession(tab, current, LAB_CLOSED);
    update({ win: current.mode === "manual" ? earnedWin(current) : null });
    return true;
  }
  const [key, entry] = recentGames().find(([, { game }]) => game.category === category) ?? [];
  if (!key || !entry || !isResumable(entry.game)) return false;
  await restoreRecent(key);
  return true;
}

/**
 * @param {Session} session
 * @param {GameSetup} setup
 */
async function loadNewGame(session, setup) {
  const tab = setup.tab ?? session.id;
  const isForStars = earnsStars(setup.category);
  state.notice = null;
  if (isForStars && (await resume(tab, setup.category))) return;
  // Only another puzzle of the user's own choosing, in the same tab, is searched and studied as the last one was.
  if (tab !== session.id || isForStars || setup.coach || setup.following) {
    const kind = gameKinds().find(({ id }) => id === tab);
    return await loadSession(tab, inheritHelp(newGame(setup, kind?.algorithm)), LAB_CLOSED);
  }
  const search = searchFor(session, await request(setup.puzzle, { kind: "inspect" }));
  await loadSession(tab, { ...newGame(setup), search });
}

/**
 * Begins another puzzle, in its own tab or else in the open one.
 * @param {GameSetup} setup
 */
export const startGame = (setup) => withSession((session) => loadNewGame(session, setup));

/** @type {Promise<GameSetup | undefined> | null} */
let latestMaking = null;

/**
 * Begins a puzzle when it has been made, unless the player has chosen something else by then. Making one can take a
 * while, so it does not hold the turn. Call it in turn.
 * @param {Session} session
 * @param {Promise<GameSetup | undefined>} making
 */
function startWhenMade({ game }, making) {
  latestMaking = making;
  /** @param {GameSetup | undefined} setup */
  const start = (setup) =>
    withSession(async (session) => {
      if (setup && making === latestMaking && session.game === game) await loadNewGame(session, setup);
    });
  making.then(start, showError);
}

/**
 * Makes a puzzle and begins it. The making starts in turn, since a tab that was still opening would cancel it.
 * @param {() => Promise<GameSetup | undefined>} make
 */
export const makeAndStart = (make) => withSession((session) => startWhenMade(session, make()));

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
  const keepsView = entry.tab === state.session?.id && !earnsStars(entry.game.category);
  await loadSession(entry.tab, entry.game, keepsView ? undefined : LAB_CLOSED);
  removeRecent(key);
  // Undoing a restart leaves nothing that is worth a place in the list.
  if (state.replaced && current && isRestartOf(current, entry.game)) removeRecent(state.replaced);
  update({ replaced: null });
}

export function startNextGame() {
  withSession(async (session) => {
    const level = levelIn(session.game.category);
    if (level) return await loadNewGame(session, levelSetup(levelAfter(level)));
    startWhenMade(session, session.family.next(session.game, session.inspection));
  });
}

/** Asks the engine again for everything that is shown. */
export function reload() {
  return enqueue(async () => {
    if (state.session) await loadSession(state.session.id, state.session.game);
  });
}
