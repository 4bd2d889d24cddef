// Fetches a WebAssembly module that the build has compressed.

import { unreachable } from "./client.js";

/** @param {string} address */
async function fetchModule(address) {
  const response = await fetch(address).catch(unreachable);
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  const packed = await response.blob().catch(unreachable);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * A function that gives the module. It fetches it at the first call, and again only after a failure.
 * @param {string} address
 */
export function lazyModule(address) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiled;
  return () => {
    compiled ??= fetchModule(address).catch((error) => {
      compiled = undefined;
      throw error;
    });
    return compiled;
  };
}
