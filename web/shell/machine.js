// Machine mode: search, then step or auto-play through the search and its solution.

import { EngineError } from "../engine/client.js";
import { restoreInfinities } from "./costs.js";
import { markHelped, markSolutionShown } from "./help.js";
import { startsWith } from "./history.js";
import { enqueue, runJob, showError } from "./jobs.js";
import { tickRate } from "./playback-speed.js";
import { addRecent } from "./recent.js";
import { judgeMachineFinish } from "./scoring.js";
import { narrateDemo, showPosition } from "./session.js";
import { state, update } from "./store.js";

/** @import { Method, Plan } from "../engine/types.js" */
/** @import { Demo, Game, SearchSettings, Session } from "./types.js" */

/** Expansions that can be watched. A longer search runs on unseen. */
const MAX_WATCHED_STEPS = 100_000;
/** A longer search is sped up to take the time of this many steps: 20 seconds at the usual speed. */
const LONG_SEARCH = 40;
/** People follow a solution move by move, so only one longer than this is sped up. */
const LONG_SOLUTION = 600;
const MAX_TICKS_PER_SECOND = 40;

let timer = 0;

/**
 * @param {SearchSettings} search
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
 * @param {Session} session
 * @param {Demo} demo
 * @param {Plan["recording"]} [recording]
 */
async function showDemo(session, demo, recording) {
  const captions = await narrateDemo({ ...session.game, demo });
  session.game.demo = demo;
  state.demoCaptions = captions;
  state.watch = recording?.steps.node.length ? { recording: restoreInfinities(recording), at: 1 } : null;
  await showPosition(session);
  setPlaying(state.watch !== null);
}

/**
 * @param {Game} game
 * @param {string[]} played
 */
async function searchAfter(game, played) {
  const search = { ...game.search };
  const command = /** @type {const} */ ({
    kind: "continue",
    moves: played.join(" "),
    method: methodOf(search),
    watch: search.watch ? MAX_WATCHED_STEPS : 0,
  });
  const { report, recording, joining } = await runJob("solve", game.puzzle, command).catch(planOfLimit);
  await enqueue(async () => {
    const isStillWanted = state.session?.game === game && game.mode === "machine" && !state.job;
    if (!state.session || !isStillWanted) return;
    if (report.moves) markSolutionShown(game);
    saveReplay(game);
    const moves = [...played, ...(report.moves ?? [])];
    const from = played.length;
    const demo = { moves, from, cursor: from, report, search, joining: joining ?? undefined };
    await showDemo(state.session, demo, recording);
  });
}

/** @param {"start" | "here" | "again"} from */
export function solve(from) {
  return enqueue(() => {
    if (!state.session) return;
    const { game, shown } = state.session;
    const again = game.demo?.moves.slice(0, game.demo.from) ?? shown;
    setPlaying(false);
    searchAfter(game, { start: [], here: shown, again }[from]).catch(showError);
  });
}

/** @param {Partial<SearchSettings>} changes */
export function changeSearch(changes) {
  if (state.session) Object.assign(state.session.game.search, changes);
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
function saveReplay(game) {
  if (game.demo && !game.demo.report) game.replay = game.demo.moves;
}

/** @type {(moves: string[], cursor: number) => Demo} */
const replayAt = (moves, cursor) => ({ moves, from: 0, cursor, report: null });

export function showReplay() {
  return enqueue(async () => {
    const { session } = state;
    state.job?.cancel();
    if (session?.game.replay) await showDemo(session, replayAt(session.game.replay, 0));
  });
}

/**
 * Hands the position on the board to the player. If it is on their own line, the rest can still be redone.
 * If it leaves some of their moves behind, their game joins the recent ones.
 * @param {Session} session
 */
export function takeOver({ id, game, shown }) {
  if (game.mode === "manual") return;
  state.job?.cancel();
  saveReplay(game);
  const continuesOwnMoves = startsWith(game.demo?.moves ?? shown, game.moves);
  Object.assign(game, { mode: "manual", demo: null, following: undefined });
  if (!startsWith(game.moves, shown)) {
    markHelped(game);
    if (!continuesOwnMoves) state.replaced = addRecent(id, game);
    const gestures = game.gestures?.filter(([, end]) => startsWith(shown, game.moves.slice(0, end)));
    Object.assign(game, { moves: shown, gestures });
  }
  game.cursor = shown.length;
  state.watch = null;
  setPlaying(false);
}

/** @param {Session} session */
async function enterManual(session) {
  const { game, shown } = session;
  // Only looking at the Machine's answer from the start does not cost the player their place.
  const isOnlyLooking = shown.length === 0 && !game.demo?.from;
  takeOver({ ...session, shown: isOnlyLooking ? game.moves.slice(0, game.cursor) : shown });
  await showPosition(session);
}

/** @param {Session} session */
async function enterMachine(session) {
  const { game, shown, position } = session;
  game.mode = "machine";
  update({ hint: null, win: null, replaced: null });
  if (game.replay && startsWith(game.replay, shown))
    await showDemo(session, replayAt(game.replay, shown.length));
  // From the goal there is nothing to show, and the winner wants to see the best way.
  else solve(position.solved ? "start" : "here");
}

/** @param {Game["mode"]} mode */
export function setMode(mode) {
  return enqueue(async () => {
    const { session } = state;
    if (!session || session.game.mode === mode) return;
    await (mode === "manual" ? enterManual(session) : enterMachine(session));
  });
}

/** Where the Machine stands in what it is showing: the search while that is watched, then the moves. */
export function timeline() {
  const demo = state.session?.game.demo;
  if (state.watch) return { at: state.watch.at - 1, length: state.watch.recording.steps.node.length };
  return demo ? { at: demo.cursor - demo.from, length: demo.moves.length - demo.from } : { at: 0, length: 0 };
}

/** As `timeline`, in moves that count: a first step that joins the player's last move has the number 0. */
export function countedTimeline() {
  const { at, length } = timeline();
  const free = state.session?.game.demo?.joining ? 1 : 0;
  return { at: at - free, length: length - free };
}

/** The move that the Machine will make next. */
export function nextMove() {
  const game = state.session?.game;
  if (state.watch || game?.mode !== "machine" || !game.demo) return null;
  return state.demoCaptions[game.demo.cursor] ?? null;
}

/** @param {(at: number) => number} target */
function advance(target) {
  return enqueue(async () => {
    const { session, watch } = state;
    const demo = session?.game.demo;
    if (!session || !demo) return;
    const { at, length } = timeline();
    const next = Math.max(0, Math.min(length, target(at)));
    if (watch) {
      update({ watch: next < length ? { ...watch, at: next + 1 } : null });
    } else {
      demo.cursor = demo.from + next;
      await showPosition(session);
      if (session.position.solved) judgeMachineFinish(session.game);
    }
    if (next === length) setPlaying(false);
  });
}

/** @param {(at: number) => number} target */
export function seek(target) {
  setPlaying(false);
  return advance(target);
}

/**
 * How many of the solution's moves a person makes as one, on or back from the position `at`.
 * @type {(at: number, direction: 1 | -1) => number}
 */
export function runLength(at, direction) {
  const { family, game } = state.session ?? {};
  const moves = game?.demo?.moves ?? [];
  const first = (game?.demo?.from ?? 0) + (direction > 0 ? at : at - 1);
  let length = 1;
  while (family?.followsRuns && moves[first] && moves[first + direction * length] === moves[first]) length++;
  return length;
}

/** @param {1 | -1} direction */
export const followBy = (direction) => seek((at) => at + direction * runLength(at, direction));

function tick() {
  const speedup = Math.max(1, timeline().length / (state.watch ? LONG_SEARCH : LONG_SOLUTION));
  const rate = tickRate(state.saved.settings.speed * speedup, MAX_TICKS_PER_SECOND);
  const ownTimer = setTimeout(async () => {
    await advance((at) => (state.playing ? at + rate.steps : at));
    if (state.playing && timer === ownTimer) tick();
  }, rate.milliseconds);
  timer = ownTimer;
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
