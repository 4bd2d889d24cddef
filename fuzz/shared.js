// Mutates a share code and a saved file, and checks that each is read or refused in the page's own words.
// Usage: node fuzz/shared.js [SECONDS] [SEED]

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import { build } from "esbuild";

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** The modules around the readers need a browser, so these stand in for them. */
const STAND_INS = {
  "./families.js": `export const familyNamed = (name) => ["tiles", "blocks", "maze"].find((one) => one === name);`,
  "./language.js": "export const t = (key) => 'refused: ' + key;",
  "./jobs.js": "export const errorMessage = String, enqueue = (job) => job();",
  "./session.js": "export const SHARED = '', newGame = (game) => game, loadSession = async () => {};",
  "./store.js": "export const update = () => {}, state = { saved: { games: {}, results: [] } };",
};
const setup = (bundler) => {
  bundler.onResolve({ filter: /./ }, ({ path }) => (path in STAND_INS ? { path, namespace: "in" } : null));
  bundler.onLoad({ filter: /./, namespace: "in" }, ({ path }) => ({ contents: STAND_INS[path] }));
};
const { outputFiles } = await build({
  stdin: {
    contents: 'export * from "./share.js"; export * from "./schema.js";',
    resolveDir: path("web/shell"),
  },
  bundle: true,
  write: false,
  format: "esm",
  plugins: [{ name: "stand-ins", setup }],
});
const { openShared, parseSaved } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const [seconds = 60, seed = 1] = process.argv.slice(2).map(Number);
let state = seed;
function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}
const pick = (choices) => choices[below(choices.length)];

const ODD_VALUES = [
  null,
  undefined,
  true,
  -1,
  0.5,
  1e99,
  "",
  "x",
  [],
  [null],
  {},
  { toString: 0, valueOf: 0 },
];
const ODD_TEXTS = ["", "=", "A", "-", " ", "\0", "曹", '"', "{", "]", "huarong.", '"__proto__":1,'];

function mutateText(text) {
  const at = below(text.length);
  return text.slice(0, at) + pick(ODD_TEXTS) + text.slice(at + pick([0, 1, 2, 9, text.length]));
}

function mutateValue(value) {
  if (typeof value !== "object" || value === null || below(8) === 0) return pick(ODD_VALUES);
  const key = pick(Object.keys(value));
  return Object.assign(structuredClone(value), { [key]: mutateValue(value[key]) });
}

const mutateJson = (json) =>
  below(4) ? (JSON.stringify(mutateValue(JSON.parse(json))) ?? "") : mutateText(json);

const saved = readFileSync(path("tests/fixtures/saved-v1.json"), "utf8");
const code = readFileSync(path("tests/fixtures/share-v1.txt"), "utf8").trim();
const shared = inflateSync(Buffer.from(code.split("huarong.").at(-1), "base64url")).toString();
await openShared(code);

let count = 0;
for (const end = Date.now() + seconds * 1000; Date.now() < end; count += 1) {
  const [read, input] = pick([
    () => [parseSaved, mutateJson(saved)],
    () => [openShared, mutateText(code)],
    () => [openShared, `huarong.${deflateSync(mutateJson(shared)).toString("base64url")}`],
  ])();
  try {
    await read(input);
  } catch (error) {
    assert.match(error.message, /^refused: /, `${error} on ${input}`);
  }
}
console.log(`${count} inputs were read or refused`);
