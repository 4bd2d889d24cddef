// How requests reach the engine where there is no server: each in a worker that is doing nothing else, so a
// move never waits for a search. A worker hears no message while it computes, so cancelling ends the worker.

import engineAddress from "built:engine-address";
import workerSource from "built:engine-worker";
import { lazyModule } from "./fetch-module.js";

export { findBoards } from "./recogniser-transport.js";

/** @import { EngineEvent, Request } from "./types.js" */
/** @import { WorkerResult } from "./worker.js" */

/** A worker takes a message of any size. */
export const MAX_PICTURE_BYTES = Number.POSITIVE_INFINITY;

/** A cancelled job that ends this soon keeps its worker, and with it the tables that it has built. */
const GRACE_MILLISECONDS = 600;
/** Each idle worker holds on to its memory. */
const MAX_IDLE_WORKERS = 2;
/** The questions that need no search. */
const QUICK_COMMANDS = ["inspect", "decode", "levels", "play", "narrate", "follow"];

const workerAddress = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

const engine = lazyModule(engineAddress);

/**
 * Searches keep to their own workers, which hold the tables.
 * @type {Record<"quick" | "search", Worker[]>}
 */
const idle = { quick: [], search: [] };

/** Quick requests take turns, so that a burst of them needs one worker. */
let quickQueue = Promise.resolve();

let latestSearch = Promise.resolve();

async function startWorker() {
  const module = await engine();
  const worker = new Worker(workerAddress);
  worker.postMessage(module);
  return worker;
}

/**
 * @param {Worker[]} pool
 * @param {Request} request
 * @param {(event: EngineEvent) => void} receive
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
async function run(pool, request, receive, signal) {
  const worker = pool.pop() ?? (await startWorker());
  return new Promise((resolve, reject) => {
    let deadline = 0;
    const cancel = () => {
      deadline = setTimeout(() => worker.terminate(), GRACE_MILLISECONDS);
      reject(signal?.reason);
    };
    /** @param {WorkerResult} ending */
    const finish = ({ event, shouldTerminate }) => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", cancel);
      if (shouldTerminate || pool.length >= MAX_IDLE_WORKERS) worker.terminate();
      else pool.push(worker);
      if (!signal?.aborted) receive(JSON.parse(event));
      resolve();
    };
    worker.onmessage = ({ data }) => {
      const isProgress = typeof data === "string";
      if (!isProgress) finish(data);
      else if (!signal?.aborted) receive(JSON.parse(data));
    };
    // The worker catches the engine's own failures, so this is a module that got no memory to start in.
    worker.onerror = () =>
      finish({ event: '{"failed":{"status":"limit","limit":"memory"}}', shouldTerminate: true });
    worker.postMessage(JSON.stringify(request));
    if (signal?.aborted) cancel();
    else signal?.addEventListener("abort", cancel);
  });
}

/** @type {import("./client.js").Send} */
export function send(request, receive, signal) {
  if (!QUICK_COMMANDS.includes(request.ask.kind)) {
    // A search that is about to end holds the tables, which a new worker would have to build again.
    const gracePeriod = new Promise((resolve) =>
      setTimeout(resolve, idle.search.length > 0 ? 0 : GRACE_MILLISECONDS),
    );
    const answered = Promise.race([latestSearch, gracePeriod]).then(() =>
      run(idle.search, request, receive, signal),
    );
    latestSearch = answered.catch(() => {});
    return answered;
  }
  const answered = quickQueue.then(() => run(idle.quick, request, receive, signal));
  quickQueue = answered.catch(() => {});
  return answered;
}
