// The order of work: changes to the game go one at a time, and a search runs beside them.

import { EngineError, EngineFailure } from "../engine/client.js";
import { request } from "./engine.js";
import { joinSentences, t } from "./language.js";
import { state, update } from "./store.js";

/** @import { Command, Source } from "../engine/types.js" */
/** @import { State } from "./types.js" */

/**
 * What to tell the player about a failure.
 * @param {unknown} error
 */
export function errorMessage(error) {
  if (error instanceof EngineError && error.report.limit) return t(`limit.${error.report.limit}`);
  if (error instanceof EngineFailure) return joinSentences(t("status.breakdown"), error.message);
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function showError(error) {
  if (isAbort(error)) return;
  if (!(error instanceof EngineError)) console.error(error);
  update({ notice: () => errorMessage(error) });
}

let queue = Promise.resolve();

/**
 * Runs `change` after every change asked for before it, so that fast typing loses no key.
 * @param {() => void | Promise<void>} change
 */
export function enqueue(change) {
  queue = queue.then(change).catch(showError);
  return queue;
}

/**
 * Asks something that may take a while, in place of any such job before it.
 * @template {Command} A
 * @param {NonNullable<State["job"]>["kind"]} kind
 * @param {Source} puzzle
 * @param {A} command
 */
export async function runJob(kind, puzzle, command) {
  state.job?.cancel();
  const controller = new AbortController();
  const finish = () => state.job === job && update({ job: null });
  /** @type {NonNullable<State["job"]>} */
  const job = {
    kind,
    progress: null,
    cancel() {
      controller.abort();
      finish();
    },
  };
  update({ job, notice: null });
  try {
    return await request(puzzle, command, {
      signal: controller.signal,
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
