import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { circles, familiesNamed, wrongImports } from "./layers.js";

const WEB = new URL("../../web/", import.meta.url);

const page = new Map(
  readdirSync(WEB, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.(js|ts|css)$/.test(path))
    .map((path) => [path, readFileSync(new URL(path, WEB), "utf8")]),
);

/** The page, with a line added to one of its files. */
function pageWith(path, line) {
  assert.ok(page.has(path), `${path} is gone`);
  return new Map(page).set(path, `${page.get(path)}\n${line}\n`);
}

test("imports point down", () => assert.deepEqual(wrongImports(page), []));

test("no imports run in a circle", () => assert.deepEqual(circles(page), []));

test("shared code names no family", () => assert.deepEqual(familiesNamed(page), []));

test("an import that points up or sideways is found", () => {
  for (const [path, line, target] of [
    ["engine/client.js", 'import { state } from "../shell/store.js";', "shell/store.js"],
    ["shell/keys.js", 'import "../lab/player.js";', "lab/player.js"],
    ["shell/keys.js", '/** @import { IconName } from "../views/icons.js" */', "views/icons.js"],
    ["views/play-area.js", 'export * from "../families/index.js";', "families/index.js"],
    ["lab/node.js", 'await import("../families/maze/board.js");', "families/maze/board.js"],
    ["lab/lab.css", '@import "../families/index.css";', "families/index.css"],
    ["families/maze/fog.js", 'import { lab } from "../../lab/state.js";', "lab/state.js"],
    ["families/maze/fog.js", 'import { tray } from "../tiles/drawing.js";', "families/tiles/drawing.js"],
  ]) {
    assert.deepEqual(wrongImports(pageWith(path, line)), [`${path} imports ${target}`]);
  }
});

test("a circle is found", () => {
  const found = circles(pageWith("shell/playback-speed.js", 'import { timeline } from "./machine.js";'));
  assert.equal(found.length, 1);
  assert.match(found[0], /playback-speed\.js -> shell\/machine\.js/);
});

test("a family's name is found", () => {
  for (const [path, line, name] of [
    ["lab/method-form.js", 'family.name === "tiles";', "tiles"],
    ["shell/keys.js", "const isMaze = true;", "maze"],
    ["lab/lab.css", ".blocks {}", "blocks"],
  ]) {
    assert.deepEqual(familiesNamed(pageWith(path, line)), [`${path} names ${name}`]);
  }
});
