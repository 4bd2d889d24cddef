// Each line that the Lab shows must follow from the lists shown before it. The searches are the real engine's.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Replay } from "../../web/lab/replay.js";
import { startServer } from "../browser/hosts.js";

const server = await startServer();
after(() => server.stop());

const PUZZLES = [
  { family: "tiles", text: "283164705", goal: "spiral" },
  { family: "blocks", text: "AB./C../...", goal: ".../.../..A" },
  { family: "blocks", text: "AB./CC.", goal: ".CC/.AB" },
  { family: "maze", text: "S..#\n.#..\n...G" },
  { family: "maze", text: "S.#.\n..#G" },
];
const ALGORITHMS = [
  "astar",
  "idastar",
  "bfs",
  "dfs",
  "iddfs",
  "dijkstra",
  "greedy",
  "bidirectional",
  "rbfs",
  "beam",
  "hill-climbing",
  "annealing",
];
const CONVENTIONS = [
  {},
  { ties: "fifo", order: "DRUL" },
  { goal_test: "generate" },
  { reopen: false, weight: 3 },
  { max_depth: 0 },
  { max_depth: 3 },
  { max_depth: 6 },
  { max_depth: 6, heuristic: "zero", goal_test: "generate" },
  { tree_search: true },
  { width: 2, sideways: 3, restarts: 2, cooling: 0.7 },
];
const CUTOFFS = ["too-deep", "too-far", "at-bound"];

async function study(puzzle, method) {
  const request = { language: "en", puzzle, ask: { kind: "study", method, steps: 40 } };
  const response = await fetch(new URL("api/v1/engine", server.url), {
    method: "POST",
    body: JSON.stringify(request),
  });
  return JSON.parse((await response.text()).trim().split("\n").at(-1));
}

/** The least of these goes first, and among equals the older. */
function priority({ nodes }, { algorithm, ties }, node) {
  if (["dfs", "idastar", "iddfs"].includes(algorithm)) return -nodes.depth[node];
  if (algorithm === "rbfs") return Math.min(nodes.f[node], 999) - 1000 * nodes.depth[node];
  if (algorithm === "beam") return nodes.f[node] + 1000 * nodes.depth[node];
  const prefersDeep = algorithm !== "bfs" && ties !== "fifo";
  return nodes.f[node] - (prefersDeep ? nodes.g[node] / 1000 : 0);
}

/** A student who keeps OPEN and CLOSED on paper, and does only what each line says. */
class Student {
  constructor(replay, method) {
    this.replay = replay;
    this.method = method;
    this.open = replay.hasTwoHalves ? [0, 1] : [0];
    this.closed = [];
  }

  add(node) {
    const { replay, method } = this;
    const half = (member) => Number(replay.isBackward(member));
    this.open.push(node);
    this.open.sort(
      (a, b) => half(a) - half(b) || priority(replay, method, a) - priority(replay, method, b) || a - b,
    );
  }

  twinIn(list, node) {
    const { replay } = this;
    return list.find(
      (other) =>
        replay.name(other) === replay.name(node) && replay.isBackward(other) === replay.isBackward(node),
    );
  }

  take(node) {
    const { replay } = this;
    const [forward] = this.open;
    const backward = this.open.find((member) => replay.isBackward(member));
    assert.equal(node, replay.nodes.g[backward] < replay.nodes.g[forward] ? backward : forward);
    this.open = this.open.filter((member) => member !== node);
    if (replay.keepsPath) this.closed.length = replay.nodes.depth[node];
    if (node !== replay.goal && replay.hasClosed) this.closed.push(node);
  }

  backUp(node) {
    const { depth, f } = this.replay.nodes;
    const children = this.open.filter((member) => depth[member] > depth[node]);
    assert.equal(f[node], Math.min(...children.map((child) => f[child])));
    this.open = this.open.filter((member) => !children.includes(member));
    this.closed.length = depth[node];
    this.add(node);
  }

  replace(list, node) {
    const old = this.twinIn(this[list], node);
    assert.ok(this.replay.nodes.g[node] < this.replay.nodes.g[old]);
    this[list] = this[list].filter((member) => member !== old);
    this.add(node);
  }

  follow({ phase, node }) {
    const { depth, h } = this.replay.nodes;
    if (phase === "take") this.take(node);
    if (phase === "added") this.add(node);
    if (phase === "backed-up") this.backUp(node);
    if (phase === "outside-beam") this.closed = this.closed.filter((member) => member !== node);
    if (phase === "updated") this.replace("open", node);
    if (phase === "reopened") this.replace("closed", node);
    if (phase === "no-better") assert.notEqual(this.twinIn([...this.open, ...this.closed], node), undefined);
    if (phase === "on-path") assert.notEqual(this.twinIn(this.closed, node), undefined);
    if (phase === "too-deep") assert.equal(depth[node], this.method.max_depth);
    if (phase === "too-far") assert.ok(depth[node] + h[node] > this.method.max_depth);
    if (phase === "empty" && !this.replay.hasTwoHalves && !this.replay.isRecursive)
      assert.deepEqual(this.open, []);
    if (phase === "round") {
      assert.deepEqual(this.open, []);
      this.open = [node];
      this.closed = [];
    }
  }
}

/** A student who walks as a local search's lines say, and keeps no lists. */
class Walker {
  constructor(replay) {
    this.replay = replay;
    this.at = 0;
  }

  follow({ phase, node }) {
    const { h, parent } = this.replay.nodes;
    const slope = { downhill: -1, sideways: 0, uphill: 1, refused: 1 }[phase];
    if (slope !== undefined) assert.equal(Math.sign(h[node] - h[this.at]), slope);
    if (phase === "take")
      assert.equal(this.replay.name(node), this.replay.name(parent[node] === null ? 0 : this.at));
    if (["downhill", "sideways", "uphill", "random", "round"].includes(phase)) this.at = node;
  }
}

function checkEveryLine(found, method, seen) {
  const replay = new Replay(found, method);
  if (replay.nodes.state.length === 0) return;
  const student = replay.isLocal ? new Walker(replay) : new Student(replay, method);
  const lines = found.pseudocode.map(({ phase }) => phase);
  const check = (moment) => {
    if (replay.isLocal) return;
    const { open, closed } = replay.lists(moment);
    assert.deepEqual(
      { moment, open: [...open], closed: [...closed] },
      { moment, open: student.open, closed: student.closed },
    );
  };
  for (let step = 0; step <= replay.end; step++) {
    replay.beats(step).forEach((line, beat) => {
      assert.ok(lines.includes(line.phase), `no line for ${line.phase}`);
      seen.add(line.phase);
      student.follow(line);
      check({ step, beat });
    });
    check({ step, beat: null });
  }
  if (replay.hasTwoHalves && replay.isSolved)
    assert.equal(replay.meeting(replay.end).cost, found.report.cost);
}

test("every line follows from the lists before it, in each family, algorithm and convention", async () => {
  const seen = new Set();
  for (const puzzle of PUZZLES) {
    for (const algorithm of ALGORITHMS) {
      for (const conventions of CONVENTIONS) {
        const method = { algorithm, max_nodes: 300, ...conventions };
        const { done, failed } = await study(puzzle, method);
        // A goal that places only some pieces is no state to search back from.
        if (algorithm === "bidirectional" && failed?.error.code === "unsupported") continue;
        try {
          assert.equal(failed, undefined);
          checkEveryLine(done, method, seen);
        } catch (cause) {
          throw new Error(`${JSON.stringify({ puzzle, method })}: ${cause.message}`, { cause });
        }
      }
    }
  }
  for (const phase of [
    ...CUTOFFS,
    "round",
    "meet",
    "apart",
    "empty",
    "reopened",
    "backed-up",
    "outside-beam",
    "uphill",
    "refused",
    "random",
  ])
    assert.ok(seen.has(phase), phase);
});

test("a child differs from its parent by one piece, so no generals swap names", async () => {
  const classic = { family: "blocks", text: "BAAC/BAAC/DEEF/DGHF/I..J", goal: "..../..../..../.AA./.AA." };
  const method = { algorithm: "bfs", max_nodes: 100 };
  const replay = new Replay((await study(classic, method)).done, method);
  replay.nodes.parent.forEach((parent, node) => {
    if (parent === null) return;
    const before = replay.stateOf(parent);
    const changed = [...replay.stateOf(node)].flatMap((cell, index) =>
      cell === before[index] ? [] : [cell, before[index]],
    );
    assert.equal(new Set(changed).size, 2, `${before} to ${replay.stateOf(node)}`);
  });
});
