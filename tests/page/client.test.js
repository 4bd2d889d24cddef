import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine, EngineError, EngineFailure, Unreachable } from "../../web/engine/client.js";

const PUZZLE = { family: "maze", text: "SG" };
const COMMAND = { kind: "inspect" };

/** An engine that gives each request the next list of events. Null stands for a lost connection. */
function scripted(answers, language = "en") {
  const requests = [];
  const connections = [];
  const { request } = createEngine({
    async send(message, receive) {
      requests.push(message);
      const events = answers.shift();
      if (events === null) throw new Unreachable("no connection");
      if (events instanceof Error) throw events;
      for (const event of events) receive(event);
    },
    language: () => language,
    onConnection: (online) => connections.push(online),
  });
  return { request: (options) => request(PUZZLE, COMMAND, options), requests, connections };
}

test("progress is passed on before the reply", async () => {
  const engine = scripted([[{ progress: { done: 1 } }, { done: "reply" }]], "zh");
  const seen = [];
  assert.equal(await engine.request({ onProgress: (progress) => seen.push(progress) }), "reply");
  assert.deepEqual(seen, [{ done: 1 }]);
  assert.deepEqual(engine.requests, [{ language: "zh", puzzle: PUZZLE, ask: COMMAND }]);
});

test("a refusal is an EngineError that carries its report", async () => {
  const report = { status: "invalid", error: { code: "no-goal", message: "There is no goal." } };
  const error = await scripted([[{ failed: report }]])
    .request()
    .catch((error) => error);
  assert.ok(error instanceof EngineError);
  assert.equal(error.message, "There is no goal.");
  assert.equal(error.report, report);
});

test("a lost request is repeated, and no other engine hears of it", async () => {
  const lost = scripted([null, [{ done: "late" }]]);
  const other = scripted([[{ done: "prompt" }]]);
  assert.deepEqual(await Promise.all([lost.request(), other.request()]), ["late", "prompt"]);
  assert.deepEqual(lost.connections, [false, true]);
  assert.deepEqual(other.connections, []);
});

test("a cancelled request is not taken for a lost connection", async () => {
  const engine = scripted([null]);
  await assert.rejects(engine.request({ signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.deepEqual(engine.connections, []);
});

test("an engine that fails, or ends without an answer, is not asked again", async () => {
  for (const answer of [new TypeError("not a module"), [], [{ progress: { done: 1 } }]]) {
    const engine = scripted([answer, [{ done: "too late" }]]);
    await assert.rejects(engine.request(), EngineFailure);
    assert.equal(engine.requests.length, 1);
    assert.deepEqual(engine.connections, []);
  }
});
