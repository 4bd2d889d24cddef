// Machine mode: search, then step or auto-play through the search and its solution.

import { stopClock } from "./clock.js";
import { inTurn, runJob, showError } from "./jobs.js";
import { paceOf } from "./pace.js";
import { narrateDemo, showPosition } from "./session.js";
import { state, update } from "./store.js";

/** @import { Method } from "../engine/types.js" */
/** @import { Game, SearchChoice, Table } from "./types.js" */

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
 * @param {Game} game
 * @param {string[]} played
 */
async function search(game, played) {
  const watch = game.search.watch ? MOST_WATCHED : 0;
  const question = /** @type {const} */ ({
    kind: "solve",
    moves: played.join(" "),
    method: methodOf(game.search),
    watch,
  });
  const { report, recording } = await runJob("solve", game.puzzle, question);
  await inTurn(async () => {
    const isStillWanted = state.table?.game === game && game.mode === "machine" && !state.job;
    if (!state.table || !isStillWanted) return;
    game.demo = {
      moves: [...played, ...(report.moves ?? [])],
      from: played.length,
      cursor: played.length,
      report,
    };
    game.counts &&= !report.moves;
    state.demoCaptions = await narrateDemo(game);
    state.watch = recording?.steps.node.length ? { recording, at: 1 } : null;
    await showPosition(state.table);
    setPlaying(state.watch !== null);
  });
}

/** @param {"start" | "here" | "again"} from */
export function solve(from) {
  return inTurn(() => {
    if (!state.table) return;
    const { game, shown } = state.table;
    const count = { start: 0, here: shown.length, again: game.demo?.from ?? shown.length }[from];
    setPlaying(false);
    search(game, shown.slice(0, count)).catch(showError);
  });
}

/** @param {Partial<SearchChoice>} changes */
export function changeSearch(changes) {
  if (state.table) Object.assign(state.table.game.search, changes);
  solve("again");
}

/**
 * Hands the position on the board to the player. If it is on their own line, the rest can still be redone.
 * @param {Table} table
 */
export function takeOver({ game, shown }) {
  if (game.mode === "manual") return;
  state.job?.cancel();
  const isOffOwnLine = shown.some((move, index) => move !== game.moves[index]);
  if (isOffOwnLine) Object.assign(game, { moves: shown, counts: false });
  Object.assign(game, { mode: "manual", demo: null, cursor: shown.length });
  state.watch = null;
  setPlaying(false);
}

/** @param {Game} game */
const ownMoves = ({ moves, cursor }) => moves.slice(0, cursor);

/** @param {Game["mode"]} mode */
export function setMode(mode) {
  return inTurn(async () => {
    const { table } = state;
    if (!table || table.game.mode === mode) return;
    if (mode === "manual") {
      // Only looking at the Machine's answer from the start does not cost the player their place.
      takeOver({ ...table, shown: table.shown.length > 0 ? table.shown : ownMoves(table.game) });
      return await showPosition(table);
    }
    stopClock();
    table.game.mode = mode;
    update({ hint: null, win: null });
    solve("here");
  });
}

/** Where the Machine stands in what it is showing: the search while that is watched, then the moves. */
export function timeline() {
  const demo = state.table?.game.demo;
  if (state.watch) return { at: state.watch.at - 1, length: state.watch.recording.steps.node.length };
  return demo ? { at: demo.cursor - demo.from, length: demo.moves.length - demo.from } : { at: 0, length: 0 };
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
