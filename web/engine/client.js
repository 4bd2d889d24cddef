// Asks the engine, and keeps asking while it cannot be reached.

/** @import { Advice, BoardKind, Command, Block, Caption, CensusView, Review, EngineEvent, Estimate, Exercise, FieldView, Inspection, Language, Level, PictureView, Plan, Position, Progress, ResultRecord, Request, Sighting, Size, Source, Stage, Study } from "./types.js" */
/** @typedef {{ inspect: Inspection, decode: string, new: Inspection, play: Position, levels: Level[], narrate: Caption[], solve: Plan, continue: Plan, follow: Advice | null, review: Review, study: Study, compare: Block[], audit: Block[], paths: Block[], estimate: Estimate, picture: PictureView, field: FieldView, line: ResultRecord, census: CensusView, coach: Stage | null, animation: string, render: string, tree: string, exercise: Exercise, grade: Block[], coursework: string, homework: string, sheet: string }} Replies */
/**
 * Sends one request and passes on each of its events. It rejects with `Unreachable` if asking again may help.
 * @typedef {(request: Request, receive: (event: EngineEvent) => void, signal?: AbortSignal) => Promise<void>} Send
 */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {Sighting["corners"]} Corners Clockwise from the top left. */
/** @typedef {{ kind?: BoardKind, corners?: Corners, size?: Size }} PictureHints What is known of a board. */
/**
 * Gives the boards in an opaque picture. It rejects with `Unreachable` if the recogniser cannot be reached or fetched.
 * @typedef {(canvas: HTMLCanvasElement, hints: PictureHints, signal: AbortSignal) => Promise<Sighting[]>} FindBoards
 */

/** Soon enough that a restarted server is noticed at once, without flooding it. */
const RETRY_MILLISECONDS = 700;

/** The engine's refusal, or the limit that stopped it. */
export class EngineError extends Error {
  /** @param {ResultRecord} report */
  constructor(report) {
    super(report.error?.message ?? report.limit);
    this.report = report;
  }
}

/** The network's failure, which is the only kind that is tried again. */
export class Unreachable extends Error {}

/** The engine gave no answer, or one that cannot be read. The message may be empty. */
export class EngineFailure extends Error {}

/**
 * @param {object} options
 * @param {Send} options.send
 * @param {() => Language} options.language Read at each request, since the engine words its answers.
 * @param {(online: boolean) => void} [options.onConnection] Called when the engine is lost, or found again.
 */
export function createEngine({ send, language, onConnection }) {
  let online = true;

  /** @param {boolean} reached */
  function setOnline(reached) {
    if (online === reached) return;
    online = reached;
    onConnection?.(online);
  }

  /**
   * @template {Command} A
   * @param {Source} puzzle
   * @param {A} command
   * @param {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} [options]
   * @returns {Promise<Replies[A["kind"]]>}
   */
  async function request(puzzle, command, { signal, onProgress } = {}) {
    for (;;) {
      /** @type {EngineEvent[]} */
      const outcomes = [];
      /** @param {EngineEvent} event */
      const receive = (event) => {
        setOnline(true);
        if ("progress" in event) onProgress?.(event.progress);
        else outcomes.push(event);
      };
      // Asking changes nothing in the engine, so a request that was cut off is safe to repeat.
      const message = { language: language(), puzzle, ask: command };
      const failure = await send(message, receive, signal).catch((error) => error);
      signal?.throwIfAborted();
      const [outcome] = outcomes;
      if (outcome && "done" in outcome) return /** @type {Replies[A["kind"]]} */ (outcome.done);
      if (outcome && "failed" in outcome) throw new EngineError(outcome.failed);
      setOnline(!(failure instanceof Unreachable));
      if (!(failure instanceof Unreachable)) throw new EngineFailure(failure?.message, { cause: failure });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  return { request };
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
export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
