// The order of work: changes to the game go one at a time, and a search runs beside them.

import { Breakdown, EngineError } from "../engine/client.js";
import { ask } from "./engine.js";
import { sentences, t } from "./language.js";
import { state, update } from "./store.js";

/** @import { Ask, Source } from "../engine/types.js" */
/** @import { State } from "./types.js" */

/**
 * What to tell the player about a failure.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof EngineError && error.report.limit) return t(`limit.${error.report.limit}`);
  if (error instanceof Breakdown) return sentences(t("status.breakdown"), error.message);
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function showError(error) {
  if (isAbort(error)) return;
  if (!(error instanceof EngineError)) console.error(error);
  update({ notice: () => explain(error) });
}

let turn = Promise.resolve();

/**
 * Runs `change` after every change asked for before it, so that fast typing loses no key.
 * @param {() => void | Promise<void>} change
 */
export function inTurn(change) {
  turn = turn.then(change).catch(showError);
  return turn;
}

/**
 * Asks something that may take a while, in place of any such job before it.
 * @template {Ask} A
 * @param {NonNullable<State["job"]>["kind"]} kind
 * @param {Source} puzzle
 * @param {A} question
 */
export async function runJob(kind, puzzle, question) {
  state.job?.cancel();
  const control = new AbortController();
  const finish = () => state.job === job && update({ job: null });
  /** @type {NonNullable<State["job"]>} */
  const job = {
    kind,
    progress: null,
    cancel() {
      control.abort();
      finish();
    },
  };
  update({ job, notice: null });
  try {
    return await ask(puzzle, question, {
      signal: control.signal,
      onProgress(progress) {
        job.progress = progress;
        update();
      },
    });
  } finally {
    finish();
  }
}

export function cancelJob() {
  if (!state.job) return;
  state.job.cancel();
  update({ notice: () => t("limit.cancelled") });
}
