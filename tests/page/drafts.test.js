import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { validateDraft as blocks } from "../../web/families/blocks/draft-schema.js";
import { validateDraft as maze } from "../../web/families/maze/draft-schema.js";
import { validateDraft as tiles } from "../../web/families/tiles/draft-schema.js";
import { DraftSlot } from "../../web/shell/drafts.js";
import { fields, text } from "../../web/shell/validators.js";

const FIXTURE = JSON.parse(readFileSync(new URL("../fixtures/drafts-v1.json", import.meta.url), "utf8"));
const CHECKS = { tiles, blocks, maze };

const items = new Map();
const storage = {};
Object.defineProperty(globalThis, "localStorage", { value: storage });

beforeEach(() => {
  items.clear();
  storage.getItem = (key) => items.get(key) ?? null;
  storage.setItem = (key, value) => items.set(key, value);
  storage.removeItem = (key) => items.delete(key);
});

const slot = (name) => new DraftSlot(name, fields({ text }));

function refuse() {
  throw new Error("refused");
}

/** What is read of the fixture's draft for a family, with some of its content changed. */
function readFixture(family, changes) {
  const [key, entry] = Object.entries(FIXTURE).find(([key]) => key.includes(`:${family}:`));
  items.set(key, JSON.stringify({ ...entry, content: { ...entry.content, ...changes } }));
  return new DraftSlot(key.slice(key.indexOf(":") + 1), CHECKS[family]).read();
}

test("drafts of version 1 are read whole", () => {
  const contents = Object.values(FIXTURE).map(({ content }) => content);
  assert.deepEqual(
    Object.keys(CHECKS).map((family) => readFixture(family)),
    contents,
  );
});

test("a draft that could not be drawn is left out", () => {
  for (const [family, changes] of [
    ["tiles", { start: "1 2/3 0" }],
    ["tiles", { start: "1 2/0", goal: "1 2/0" }],
    ["tiles", { tapped: "two" }],
    ["blocks", { start: "", goal: "" }],
    ["blocks", { goal: "../.A" }],
    ["blocks", { lanes: "yes" }],
    ["maze", { text: "..?\n..." }],
    ["maze", { text: "..\n..." }],
    ["maze", { goal: "3,1" }],
    ["maze", { start: 0 }],
  ]) {
    assert.equal(readFixture(family, changes), null, JSON.stringify(changes));
  }
});

test("damaged or newer data is no draft, and a new one takes its place", () => {
  for (const json of ["{", "[]", "7", '{"version":2,"changed":1,"content":{"text":"a"}}']) {
    const own = slot("damaged");
    items.set(own.key, json);
    assert.equal(own.read(), null);
    own.write({ text: "b" });
    assert.deepEqual(slot("damaged").read(), { text: "b" });
  }
});

test("a draft that storage will not take lasts as long as the page", () => {
  slot("full").write({ text: "old" });
  storage.setItem = refuse;
  const own = slot("full");
  own.read();
  assert.equal(own.write({ text: "new" }), false);
  assert.deepEqual(slot("full").read(), { text: "new" });
  own.clear();
  assert.equal(slot("full").read(), null);
});

test("drafts work where storage is forbidden", () => {
  Object.assign(storage, { getItem: refuse, setItem: refuse, removeItem: refuse });
  const own = slot("forbidden");
  own.write({ text: "a" });
  assert.deepEqual(slot("forbidden").read(), { text: "a" });
  own.clear();
  assert.equal(slot("forbidden").read(), null);
});

test("a huge draft leaves the room to the saved games", () => {
  assert.equal(slot("huge").write({ text: ".".repeat(2_000_000) }), false);
  assert.equal(items.size, 0);
});

test("using an older draft leaves a newer one from another tab", () => {
  const older = slot("tabs");
  const newer = slot("tabs");
  older.write({ text: "older" });
  newer.read();
  newer.write({ text: "newer" });
  older.clear();
  assert.deepEqual(slot("tabs").read(), { text: "newer" });
  newer.clear();
  assert.equal(items.size, 0);
});
