// Asks the engine, and keeps asking while it cannot be reached.

import { language } from "../shell/language.js";
import { update } from "../shell/store.js";
import { send } from "./transport.js";

/** @import { Ask, Block, Caption, Critique, EngineEvent, Estimate, Inspection, Level, Plan, Position, Progress, Report, Source, Study } from "./types.js" */
/** @typedef {{ inspect: Inspection, new: Inspection, play: Position, levels: Level[], narrate: Caption[], solve: Plan, review: Critique, study: Study, compare: Block[], audit: Block[], estimate: Estimate, render: string, tree: string }} Replies */

const RETRY_MILLISECONDS = 700;

/** The engine's refusal, or the limit that stopped it. */
export class Setback extends Error {
  /** @param {Report} report */
  constructor(report) {
    super(report.error?.message ?? report.limit);
    this.report = report;
  }
}

let online = true;

/** @param {boolean} reached */
function noteConnection(reached) {
  if (online !== reached) update({ online: reached });
  online = reached;
}

/**
 * @template {Ask} A
 * @param {Source} puzzle
 * @param {A} question
 * @param {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} [options]
 * @returns {Promise<Replies[A["kind"]]>}
 */
export async function ask(puzzle, question, { signal, onProgress } = {}) {
  for (;;) {
    /** @type {EngineEvent[]} */
    const endings = [];
    /** @param {EngineEvent} event */
    const receive = (event) => {
      noteConnection(true);
      if ("progress" in event) onProgress?.(event.progress);
      else endings.push(event);
    };
    // Asking changes nothing in the engine, so a request that was cut off is safe to repeat.
    await send({ language: language(), puzzle, ask: question }, receive, signal).catch(() => {});
    signal?.throwIfAborted();
    const [ending] = endings;
    if (ending && "done" in ending) return /** @type {Replies[A["kind"]]} */ (ending.done);
    if (ending && "failed" in ending) throw new Setback(ending.failed);
    noteConnection(false);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/** A seed for a new puzzle. */
export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
