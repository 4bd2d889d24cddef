// Asks the engine, and keeps asking while it cannot be reached.

/** @import { Advice, Ask, Block, Caption, CensusView, Critique, EngineEvent, Estimate, Exercise, FieldView, Inspection, Language, Level, PictureView, Plan, Position, Progress, Report, Request, Source, Stage, Study } from "./types.js" */
/** @typedef {{ inspect: Inspection, decode: string, new: Inspection, play: Position, levels: Level[], narrate: Caption[], solve: Plan, continue: Plan, follow: Advice | null, review: Critique, study: Study, compare: Block[], audit: Block[], estimate: Estimate, picture: PictureView, field: FieldView, census: CensusView, coach: Stage | null, animation: string, render: string, tree: string, exercise: Exercise, grade: Block[], coursework: string, homework: string, sheet: string }} Replies */
/**
 * Sends one request and passes on each of its events. It rejects with `Unreachable` if asking again may help.
 * @typedef {(request: Request, receive: (event: EngineEvent) => void, signal?: AbortSignal) => Promise<void>} Send
 */

/** Soon enough that a restarted server is noticed at once, without flooding it. */
const RETRY_MILLISECONDS = 700;

/** The engine's refusal, or the limit that stopped it. */
export class EngineError extends Error {
  /** @param {Report} report */
  constructor(report) {
    super(report.error?.message ?? report.limit);
    this.report = report;
  }
}

/** The network's failure, which is the only kind that is tried again. */
export class Unreachable extends Error {}

/** The engine gave no answer, or one that cannot be read. The message may be empty. */
export class Breakdown extends Error {}

/**
 * @param {object} options
 * @param {Send} options.send
 * @param {() => Language} options.language Read at each request, since the engine words its answers.
 * @param {(online: boolean) => void} [options.onConnection] Called when the engine is lost, or found again.
 */
export function createEngine({ send, language, onConnection }) {
  let online = true;

  /** @param {boolean} reached */
  function noteConnection(reached) {
    if (online === reached) return;
    online = reached;
    onConnection?.(online);
  }

  /**
   * @template {Ask} A
   * @param {Source} puzzle
   * @param {A} question
   * @param {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} [options]
   * @returns {Promise<Replies[A["kind"]]>}
   */
  async function ask(puzzle, question, { signal, onProgress } = {}) {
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
      const request = { language: language(), puzzle, ask: question };
      const fault = await send(request, receive, signal).catch((error) => error);
      signal?.throwIfAborted();
      const [ending] = endings;
      if (ending && "done" in ending) return /** @type {Replies[A["kind"]]} */ (ending.done);
      if (ending && "failed" in ending) throw new EngineError(ending.failed);
      noteConnection(!(fault instanceof Unreachable));
      if (!(fault instanceof Unreachable)) throw new Breakdown(fault?.message, { cause: fault });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  return { ask };
}

/**
 * For a transport to catch the network's errors with.
 * @param {unknown} cause
 * @returns {never}
 */
export function unreachable(cause) {
  throw new Unreachable("the engine cannot be reached", { cause });
}

/** A seed for a new puzzle. */
export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
