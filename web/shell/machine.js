// Machine mode: search, then step or auto-play through the search and its solution.

import { stopClock } from "./clock.js";
import { complain, inTurn, runJob } from "./jobs.js";
import { narrateDemo, showPosition } from "./session.js";
import { state, update } from "./store.js";

/** @import { Method } from "../engine/types.js" */
/** @import { Game, SearchChoice, Table } from "./types.js" */

/** Expansions that can be watched. A longer search runs on unseen. */
const MOST_WATCHED = 100_000;
/** At the usual speed, a long search goes by in about this many ticks. */
const TICKS_A_SEARCH = 600;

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
    if (state.table?.game !== game || game.mode !== "machine" || state.job) return;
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
    search(game, shown.slice(0, count)).catch(complain);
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
  if (shown.some((move, index) => move !== game.moves[index]))
    Object.assign(game, { moves: shown, counts: false });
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
  const { speed } = state.saved.settings;
  const hurry = state.watch
    ? Math.max(1, timeline().length / 40)
    : Math.max(1, timeline().length / TICKS_A_SEARCH);
  const wanted = speed * hurry;
  const ticksASecond = Math.min(wanted, 40);
  const own = setTimeout(async () => {
    await advance((at) => (state.playing ? at + Math.round(wanted / ticksASecond) : at));
    if (state.playing && timer === own) tick();
  }, 1000 / ticksASecond);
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
