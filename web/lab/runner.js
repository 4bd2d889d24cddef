// Runs what the open tab shows, whenever the puzzle or a setting changes.

import { EngineError } from "../engine/client.js";
import { stopClock } from "../shell/clock.js";
import { explain, isAbort, runJob } from "../shell/jobs.js";
import { setPlaying as setMachinePlaying } from "../shell/machine.js";
import { isLabChosen, isLabOpen } from "../shell/mode.js";
import { state, update } from "../shell/store.js";
import { conventions } from "./conventions.js";
import { BEGINNING, keepLesson, resumeLesson, saveOpen } from "./lesson.js";
import { setPlaying } from "./player.js";
import { Replay } from "./replay.js";
import { isAuditRefused, kindOnShow, lab, QUESTIONS, result } from "./state.js";

/** @import { Conventions, Table } from "../shell/types.js" */
/** @import { Results } from "./state.js" */

/** @param {unknown} error */
export function showLabError(error) {
  if (isAbort(error)) return;
  if (!(error instanceof EngineError)) console.error(error);
  lab.error = explain(error);
  update();
}

/**
 * The result for the present settings, worked out if it has not been.
 * @template {keyof Results} K
 * @param {K} kind
 * @param {Table} table
 * @returns {Promise<Results[K]>}
 */
export async function resultOrRun(kind, table) {
  const known = result(kind);
  if (known) return known;
  const question = QUESTIONS[kind]();
  // Taken before the wait, so that a late answer is not filed under another table.
  const { results } = lab;
  const answer = await runJob("solve", table.game.puzzle, question);
  const reply = /** @type {Results[K]} */ (
    "recording" in answer ? { ...answer, replay: new Replay(answer, question.method) } : answer
  );
  Object.assign(results, { [kind]: { question: JSON.stringify(question), reply } });
  if ("replay" in reply) lab.step = Math.min(lab.step, reply.replay.end);
  update();
  return reply;
}

export function run() {
  const { table } = lab;
  state.job?.cancel();
  lab.error = null;
  state.notice = null;
  setPlaying(false);
  if (!table || !isLabOpen() || isAuditRefused(table)) return;
  resultOrRun(kindOnShow(), table).catch(showLabError);
}

const rewind = () => Object.assign(lab, BEGINNING, { selected: null });

/** @param {Partial<typeof lab>} changes */
export function change(changes) {
  const search = JSON.stringify(QUESTIONS.study());
  Object.assign(lab, changes);
  if (JSON.stringify(QUESTIONS.study()) !== search) rewind();
  run();
}

/** @param {Partial<Conventions>} changes */
export function changeConventions(changes) {
  const search = JSON.stringify(QUESTIONS.study());
  state.saved.lab = {
    ...state.saved.lab,
    open: isLabChosen(),
    conventions: { ...conventions(), ...changes },
  };
  if (JSON.stringify(QUESTIONS.study()) !== search) rewind();
  run();
}

/** @param {Table} table False for a formula, which is on no list. */
const offersHeuristic = ({ family, inspection }) => family.heuristics(inspection).includes(lab.heuristic);

/**
 * Moves the Lab to a table. The same game in another language keeps its place.
 * @param {Table} table
 */
export function attach(table) {
  const old = lab.table;
  if (old?.game !== table.game) rewind();
  if (old?.family !== table.family) {
    const tab = lab.tab === "audit" ? "search" : lab.tab;
    Object.assign(lab, { algorithm: "astar", heuristic: "", runs: [], sample: null, tab });
  } else if (offersHeuristic(old) && !offersHeuristic(table)) {
    lab.heuristic = "";
  }
  if (old !== table) Object.assign(lab, { table, results: {} });
  resumeLesson(table);
  keepLesson();
  // The view is still being built, and must not be refreshed until it is in the page.
  queueMicrotask(run);
}

/** @param {boolean} open */
export function setOpen(open) {
  if (open === isLabOpen()) return;
  stopClock();
  state.job?.cancel();
  saveOpen(open);
  state.notice = null;
  setPlaying(false);
  setMachinePlaying(false);
}
