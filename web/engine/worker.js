// Runs the engine. It is sent the compiled module, then one request at a time. It answers with progress
// as JSON text, and then with an `WorkerResult`.

import { answer, initSync } from "built:engine-glue";

/** @typedef {{ event: string, shouldTerminate: boolean }} WorkerResult A spent worker should be replaced. */

/** WebAssembly's memory never shrinks, so a worker that has grown past this is not kept. */
const MAX_IDLE_BYTES = 128 << 20;

/** @type {WebAssembly.Memory} */
let memory;

/**
 * @param {string} request
 * @returns {WorkerResult}
 */
function respond(request) {
  try {
    return { event: answer(request), shouldTerminate: memory.buffer.byteLength > MAX_IDLE_BYTES };
  } catch (error) {
    const isOutOfMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const failed = isOutOfMemory
      ? { status: "limit", limit: "memory" }
      : { status: "invalid", error: { code: "io", message: String(error) } };
    return { event: JSON.stringify({ failed }), shouldTerminate: true };
  }
}

addEventListener("message", ({ data }) => {
  if (typeof data === "string") postMessage(respond(data));
  else memory = initSync({ module: data }).memory;
});
