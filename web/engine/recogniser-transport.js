// How a picture reaches the board recogniser where there is no server. Each gets a worker of its own, whose end
// cancels the reading and frees its memory.

import recogniserAddress from "built:recogniser-address";
import workerSource from "built:recogniser-worker";
import { unreachable } from "./client.js";
import { lazyModule } from "./fetch-module.js";

/** @import { Sighting } from "./types.js" */

const recogniser = lazyModule(recogniserAddress);
const workerAddress = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

/** @type {import("./client.js").FindBoards} */
export async function findBoards(canvas, hints, signal) {
  const module = await recogniser().catch(unreachable);
  signal.throwIfAborted();
  const { width, height } = canvas;
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const rgba = ctx.getImageData(0, 0, width, height).data;
  const worker = new Worker(workerAddress);
  /** @type {Promise<Sighting[]>} */
  const found = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(JSON.parse(data));
    worker.onerror = (event) => reject(new Error(event.message));
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.postMessage({ module, width, height, rgba, hints }, [rgba.buffer]);
  });
  return await found.finally(() => worker.terminate());
}
