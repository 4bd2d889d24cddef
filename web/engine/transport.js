// How requests reach the engine: here, over HTTP. The builds with no server put a worker in its place.

/** @type {import("./client.js").Send} */
export async function send(request, receive, signal) {
  const response = await fetch("api/v1/engine", { method: "POST", body: JSON.stringify(request), signal });
  if (response.status === 503 || !response.body) throw new Error(response.statusText);
  if (response.headers.get("content-type") !== "application/x-ndjson") {
    receive({ failed: { status: "invalid", error: { code: "io", message: await response.text() } } });
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) receive(JSON.parse(line));
  }
}
