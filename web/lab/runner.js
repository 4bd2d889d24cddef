// Runs what the open tab shows, whenever the puzzle or a setting changes.

import { EngineError } from "../engine/client.js";
import { enqueue, errorMessage, isAbort, runJob } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { setPlaying as setMachinePlaying } from "../shell/machine.js";
import { isLabOpen, saveLab } from "../shell/mode.js";
import { state, update } from "../shell/store.js";
import { conventions } from "./conventions.js";
import { resumeLesson } from "./lesson.js";
import { setPlaying } from "./player.js";
import { Replay } from "./replay.js";
import { COMMANDS, INITIAL_PROGRESS, lab, refusal, result, visibleResultKind } from "./state.js";

/** @import { Conventions, Session } from "../shell/types.js" */
/** @import { Results } from "./state.js" */

/** @param {unknown} error */
export function showLabError(error) {
  if (isAbort(error)) return;
  if (!(error instanceof EngineError)) console.error(error);
  lab.error = errorMessage(error);
  update();
}

/**
 * The result for the present settings, worked out if it has not been.
 * @template {keyof Results} K
 * @param {K} kind
 * @param {Session} session
 * @returns {Promise<Results[K]>}
 */
export async function resultOrRun(kind, session) {
  const known = result(kind);
  if (known) return known;
  const command = COMMANDS[kind]();
  // Taken before the wait, so that a late answer is not filed under another table.
  const { results } = lab;
  const answer = await runJob("solve", session.game.puzzle, command);
  const reply = /** @type {Results[K]} */ (
    "recording" in answer ? { ...answer, replay: new Replay(answer, command.method) } : answer
  );
  Object.assign(results, { [kind]: { command: JSON.stringify(command), reply } });
  if ("replay" in reply && results === lab.results) lab.step = Math.min(lab.step, reply.replay.end);
  update();
  return reply;
}

/**
 * The search or the saving that was begun last, while it lasts. It gives whether it was left to end.
 * @type {Promise<boolean> | null}
 */
let latestWork = null;

/** Every change of the puzzle, the tab or a setting adds one. */
let runCount = 0;

/** @param {Promise<unknown>} work */
function track(work) {
  const ended = work.then(
    () => true,
    (error) => {
      showLabError(error);
      return !isAbort(error);
    },
  );
  latestWork = ended;
  ended.then(() => {
    if (latestWork === ended) latestWork = null;
  });
  return ended;
}

export function run() {
  const { session } = lab;
  runCount += 1;
  state.job?.cancel();
  lab.error = null;
  state.notice = null;
  setPlaying(false);
  if (!session || session !== state.session || !isLabOpen() || refusal(session)) return;
  track(resultOrRun(visibleResultKind(), session));
}

/**
 * Saves a file after the tab's search and any earlier files, since each job cancels the one before it. If that work
 * is cancelled or the Lab moves on meanwhile, the user is told that there is no file.
 * @param {() => Promise<void>} save
 */
export async function saveInTurn(save) {
  const { session } = state;
  const runCountThen = runCount;
  const saving = Promise.all([latestWork ?? true, enqueue(() => {})]).then(([hasEnded]) => {
    const isUnchanged = state.session === session && runCount === runCountThen;
    if (!hasEnded || !isUnchanged) throw AbortSignal.abort().reason;
    return save();
  });
  if (!(await track(saving))) update({ notice: () => t("labview.not-saved") });
}

const rewind = () => Object.assign(lab, INITIAL_PROGRESS, { selected: null });

/** @param {Partial<typeof lab>} changes */
export function change(changes) {
  const search = JSON.stringify(COMMANDS.study());
  Object.assign(lab, changes);
  if (JSON.stringify(COMMANDS.study()) !== search) rewind();
  run();
}

/** @param {Partial<Conventions>} changes */
export function changeConventions(changes) {
  const search = JSON.stringify(COMMANDS.study());
  if (lab.session) saveLab(lab.session.id, { conventions: { ...conventions(), ...changes } });
  if (JSON.stringify(COMMANDS.study()) !== search) rewind();
  run();
}

/**
 * Moves the Lab to a table.
 * @param {Session} session
 */
export function attach(session) {
  if (lab.session !== session) Object.assign(lab, { session, results: {} });
  resumeLesson(session);
  // The view is still being built, and must not be refreshed until it is in the page.
  queueMicrotask(run);
}

/** @param {boolean} open */
export function setOpen(open) {
  if (!state.session || open === isLabOpen()) return;
  state.job?.cancel();
  saveLab(state.session.id, { open });
  state.notice = null;
  setPlaying(false);
  setMachinePlaying(false);
}
