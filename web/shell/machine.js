// Machine mode: search, then step or auto-play through the search and its solution.

import { EngineError } from "../engine/client.js";
import { stopClock } from "./clock.js";
import { forfeit } from "./fingerprint.js";
import { beginsWith } from "./history.js";
import { inTurn, runJob, showError } from "./jobs.js";
import { paceOf } from "./playback-speed.js";
import { keepRecent } from "./recent.js";
import { narrateDemo, showPosition } from "./session.js";
import { state, update } from "./store.js";

/** @import { Method, Plan } from "../engine/types.js" */
/** @import { Demo, Game, SearchChoice, Table } from "./types.js" */

/** Expansions that can be watched. A longer search runs on unseen. */
const MOST_WATCHED = 100_000;
/** A longer search is sped up to take the time of this many steps: 20 seconds at the usual speed. */
const LONG_SEARCH = 40;
/** People follow a solution move by move, so only one longer than this is sped up. */
const LONG_SOLUTION = 600;
const MOST_TICKS_A_SECOND = 40;

let timer = 0;

/**
 * @param {SearchChoice} search
 * @returns {Method}
 */
export function methodOf({ algorithm, heuristic, depth }) {
  return {
    algorithm,
    heuristic: (usesHeuristic(algorithm) && heuristic) || undefined,
    max_depth: depth ?? undefined,
  };
}

/** The tuned solvers keep no OPEN list to show. @param {string} algorithm */
export const canBeWatched = (algorithm) => !["auto", "jps"].includes(algorithm);

/** @param {string} algorithm */
export const usesHeuristic = (algorithm) => ["astar", "idastar", "greedy"].includes(algorithm);

/**
 * A worker that runs out of memory fails, where the server reports a limit. Both are a result.
 * @param {unknown} error
 * @returns {Plan}
 */
function planOfLimit(error) {
  if (!(error instanceof EngineError && error.report.status === "limit")) throw error;
  return { report: error.report, recording: null, joining: null };
}

/**
 * Puts a line on show. Call it in turn.
 * @param {Table} table
 * @param {Demo} demo
 * @param {Plan["recording"]} [recording]
 */
async function showDemo(table, demo, recording) {
  const captions = await narrateDemo({ ...table.game, demo });
  table.game.demo = demo;
  state.demoCaptions = captions;
  state.watch = recording?.steps.node.length ? { recording, at: 1 } : null;
  await showPosition(table);
  setPlaying(state.watch !== null);
}

/**
 * @param {Game} game
 * @param {string[]} played
 */
async function searchAfter(game, played) {
  const search = { ...game.search };
  const question = /** @type {const} */ ({
    kind: "continue",
    moves: played.join(" "),
    method: methodOf(search),
    watch: search.watch ? MOST_WATCHED : 0,
  });
  const { report, recording, joining } = await runJob("solve", game.puzzle, question).catch(planOfLimit);
  await inTurn(async () => {
    const isStillWanted = state.table?.game === game && game.mode === "machine" && !state.job;
    if (!state.table || !isStillWanted) return;
    if (report.moves) forfeit(game);
    keepReplay(game);
    const moves = [...played, ...(report.moves ?? [])];
    const from = played.length;
    const demo = { moves, from, cursor: from, report, search, joining: joining ?? undefined };
    await showDemo(state.table, demo, recording);
  });
}

/** @param {"start" | "here" | "again"} from */
export function solve(from) {
  return inTurn(() => {
    if (!state.table) return;
    const { game, shown } = state.table;
    const again = game.demo?.moves.slice(0, game.demo.from) ?? shown;
    setPlaying(false);
    searchAfter(game, { start: [], here: shown, again }[from]).catch(showError);
  });
}

/** @param {Partial<SearchChoice>} changes */
export function changeSearch(changes) {
  if (state.table) Object.assign(state.table.game.search, changes);
  solve("again");
}

/** Whether the search on show ran into a limit that the tuned solver would not. @param {Game} game */
export function needsAnotherAlgorithm({ mode, demo, search }) {
  const limit = mode === "machine" ? demo?.report?.limit : undefined;
  return limit !== undefined && ["memory", "nodes", "time"].includes(limit) && search.algorithm !== "auto";
}

/** The choice is the page's again, so a smaller puzzle gets the tab's usual algorithm. */
export const useTunedSolver = () => changeSearch({ algorithm: "auto", watch: false, chosen: false });

/** Call it before the demo is dropped. @param {Game} game */
function keepReplay(game) {
  if (game.demo && !game.demo.report) game.replay = game.demo.moves;
}

/** @type {(moves: string[], cursor: number) => Demo} */
const replayAt = (moves, cursor) => ({ moves, from: 0, cursor, report: null });

export function showReplay() {
  return inTurn(async () => {
    const { table } = state;
    state.job?.cancel();
    if (table?.game.replay) await showDemo(table, replayAt(table.game.replay, 0));
  });
}

/**
 * Hands the position on the board to the player. If it is on their own line, the rest can still be redone.
 * If it leaves some of their moves behind, their game joins the recent ones.
 * @param {Table} table
 */
export function takeOver({ id, game, shown }) {
  if (game.mode === "manual") return;
  state.job?.cancel();
  keepReplay(game);
  const goesOnFromOwn = beginsWith(game.demo?.moves ?? shown, game.moves);
  Object.assign(game, { mode: "manual", demo: null });
  if (!beginsWith(game.moves, shown)) {
    forfeit(game);
    if (!goesOnFromOwn) state.replaced = keepRecent(id, game);
    const gestures = game.gestures?.filter(([, end]) => beginsWith(shown, game.moves.slice(0, end)));
    Object.assign(game, { moves: shown, gestures });
  }
  game.cursor = shown.length;
  state.watch = null;
  setPlaying(false);
}

/** @param {Table} table */
async function enterManual(table) {
  const { game, shown } = table;
  // Only looking at the Machine's answer from the start does not cost the player their place.
  const isOnlyLooking = shown.length === 0 && !game.demo?.from;
  takeOver({ ...table, shown: isOnlyLooking ? game.moves.slice(0, game.cursor) : shown });
  await showPosition(table);
}

/** @param {Table} table */
async function enterMachine(table) {
  const { game, shown, position } = table;
  stopClock();
  game.mode = "machine";
  update({ hint: null, win: null, replaced: null });
  if (game.replay && beginsWith(game.replay, shown))
    await showDemo(table, replayAt(game.replay, shown.length));
  // From the goal there is nothing to show, and the winner wants to see the best way.
  else solve(position.solved ? "start" : "here");
}

/** @param {Game["mode"]} mode */
export function setMode(mode) {
  return inTurn(async () => {
    const { table } = state;
    if (!table || table.game.mode === mode) return;
    await (mode === "manual" ? enterManual(table) : enterMachine(table));
  });
}

/** Where the Machine stands in what it is showing: the search while that is watched, then the moves. */
export function timeline() {
  const demo = state.table?.game.demo;
  if (state.watch) return { at: state.watch.at - 1, length: state.watch.recording.steps.node.length };
  return demo ? { at: demo.cursor - demo.from, length: demo.moves.length - demo.from } : { at: 0, length: 0 };
}

/** As `timeline`, in moves that count: a first step that joins the player's last move has the number 0. */
export function countedTimeline() {
  const { at, length } = timeline();
  const free = state.table?.game.demo?.joining ? 1 : 0;
  return { at: at - free, length: length - free };
}

/** The move that the Machine will make next. */
export function nextMove() {
  const game = state.table?.game;
  if (state.watch || game?.mode !== "machine" || !game.demo) return null;
  return state.demoCaptions[game.demo.cursor] ?? null;
}

/** @param {(at: number) => number} target */
function advance(target) {
  return inTurn(async () => {
    const { table, watch } = state;
    const demo = table?.game.demo;
    if (!table || !demo) return;
    const { at, length } = timeline();
    const next = Math.max(0, Math.min(length, target(at)));
    if (watch) {
      update({ watch: next < length ? { ...watch, at: next + 1 } : null });
    } else {
      demo.cursor = demo.from + next;
      await showPosition(table);
    }
    if (next === length) setPlaying(false);
  });
}

/** @param {(at: number) => number} target */
export function seek(target) {
  setPlaying(false);
  return advance(target);
}

function tick() {
  const speedup = Math.max(1, timeline().length / (state.watch ? LONG_SEARCH : LONG_SOLUTION));
  const pace = paceOf(state.saved.settings.speed * speedup, MOST_TICKS_A_SECOND);
  const own = setTimeout(async () => {
    await advance((at) => (state.playing ? at + pace.steps : at));
    if (state.playing && timer === own) tick();
  }, pace.milliseconds);
  timer = own;
}

/** @param {boolean} playing */
export function setPlaying(playing) {
  clearTimeout(timer);
  timer = 0;
  update({ playing });
  if (playing) tick();
}

export async function togglePlaying() {
  const { at, length } = timeline();
  if (state.playing || length === 0) return setPlaying(false);
  if (at === length) await seek(() => 0);
  setPlaying(true);
}
