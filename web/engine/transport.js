// How requests reach the engine: here, over HTTP. The builds with no server put a worker in its place.

import { unreachable } from "./client.js";

/** @type {import("./client.js").Send} */
export async function send(request, receive, signal) {
  const body = JSON.stringify(request);
  const response = await fetch("api/v1/engine", { method: "POST", body, signal }).catch(unreachable);
  if (response.status === 503) unreachable(response.statusText);
  if (response.headers.get("content-type") !== "application/x-ndjson" || !response.body)
    throw new Error((await response.text().catch(unreachable)) || response.statusText);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(unreachable);
  let unfinished = "";
  for (let part = await read(); !part.done; part = await read()) {
    const lines = part.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) receive(JSON.parse(line));
  }
}
