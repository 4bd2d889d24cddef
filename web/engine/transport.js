// How requests reach the engine: here, over HTTP. The builds with no server put a worker in its place.

import { unreachable } from "./client.js";
import { base64Of, jpegOf } from "./encode.js";

/** A request may be 4 MiB, and base64 takes four characters for three bytes. */
export const MAX_PICTURE_BYTES = 3_000_000;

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

/** @type {import("./client.js").FindBoards} */
export async function findBoards(canvas, { kind, corners, size }, signal) {
  /** @type {import("./types.js").BoardsRequest} */
  const request = {
    picture: await base64Of(await jpegOf(canvas, MAX_PICTURE_BYTES)),
    hints: { kinds: kind && [kind], corners: corners?.join(" "), size },
  };
  const body = JSON.stringify(request);
  const response = await fetch("api/v1/boards", { method: "POST", body, signal }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  if (response.status === 503) unreachable(response.statusText);
  if (!response.ok) throw new Error(text || response.statusText);
  return JSON.parse(text);
}
