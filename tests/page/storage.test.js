// The rules for what is kept: recent games, parts saved by several tabs, and codes in pasted text.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { fingerprint } from "../../web/shell/fingerprint.js";
import { markHelped } from "../../web/shell/help.js";
import { lineOf } from "../../web/shell/history.js";
import { partsOf, pathsToRead, pathsToWrite } from "../../web/shell/merge.js";
import { addRecent, MAX_RECENT, recentGames } from "../../web/shell/recent.js";
import { candidateCodes } from "../../web/shell/share-codes.js";
import { state } from "../../web/shell/store.js";

const gameOf = (text, changes) => ({
  puzzle: { family: "tiles", text },
  category: "3x3 easy",
  moves: [],
  milliseconds: 0,
  counts: true,
  ...changes,
});
const recentTexts = () => recentGames().map(([, { game }]) => game.puzzle.text);

beforeEach(() => {
  state.saved.recent = {};
});

test("leafing through new puzzles pushes out no game that was played or made", () => {
  addRecent("eight", gameOf("played", { moves: ["L"] }));
  addRecent("eight", gameOf("made", { category: "3x3 custom" }));
  for (let number = 1; number <= 30; number++) addRecent("eight", gameOf(String(number)));
  assert.equal(recentTexts().length, MAX_RECENT + 1);
  assert.deepEqual([recentTexts()[0], ...recentTexts().slice(-2)], ["30", "made", "played"]);
});

test("finished levels push out no unfinished game, and nothing pushes out a puzzle that was made by hand", () => {
  addRecent("graph", gameOf("", { puzzle: { family: "graph", text: "S -> G 1\n" }, category: "graph" }));
  addRecent("eight", gameOf("unfinished", { moves: ["L"], cursor: 1 }));
  for (let number = 1; number <= 15; number++) {
    const level = gameOf(`level ${number}`, { moves: ["R"], cursor: 1 });
    addRecent("eight", { ...level, won: { line: lineOf(level) } });
    addRecent("eight", gameOf(`made ${number}`, { category: "3x3 custom" }));
  }
  assert.deepEqual(recentTexts().slice(-3), ["made 1", "unfinished", "S -> G 1\n"]);
  assert.equal(recentTexts().length, MAX_RECENT + 16);
});

test("a game is listed once, and large ones leave room for the games in play", () => {
  for (const text of ["a", "a", "b".repeat(1e6), "c".repeat(1e6)]) addRecent("maze", gameOf(text));
  assert.deepEqual(
    recentTexts().map((text) => text[0]),
    ["c", "a"],
  );
});

test("help with a game is help with its copies", () => {
  addRecent("eight", gameOf("a"));
  addRecent("eight", gameOf("b"));
  markHelped(gameOf("a"));
  assert.deepEqual(
    recentGames().map(([, { game }]) => game.counts),
    [true, false],
  );
});

test("a fingerprint ignores the order of keys, and never changes", () => {
  assert.equal(fingerprint({ text: "123456708", family: "tiles" }), "1lgcn9p-1nef8sv");
  assert.equal(fingerprint({ family: "tiles", text: "123456708" }), "1lgcn9p-1nef8sv");
});

const parts = ({ theme = "auto", active = "eight", lab, ...game } = {}) =>
  partsOf({
    settings: { theme },
    active,
    labs: lab && { eight: lab },
    games: { eight: gameOf("a", game) },
    results: [],
  });

test("a tab writes what it changed, and reads what another did", () => {
  const versions = [parts(), parts({ theme: "dark" }), parts({ moves: ["L"], active: "maze" })];
  assert.deepEqual(pathsToWrite(...versions), ["settings/theme"]);
  assert.deepEqual(pathsToRead(...versions), ["games/eight"]);
});

test("a running clock is saved, but not over another tab's move", () => {
  const later = parts({ milliseconds: 5 });
  assert.deepEqual(pathsToWrite(parts(), later, parts()), ["games/eight"]);
  assert.deepEqual(pathsToWrite(parts(), later, parts({ moves: ["L"] })), []);
});

test("a game's Lab is written whole, by the tab that changed it", () => {
  const opened = parts({ lab: { open: true, anything: 1 } });
  assert.deepEqual(pathsToWrite(parts(), opened, parts()), ["labs/eight"]);
  assert.deepEqual(pathsToWrite(parts(), parts(), opened), []);
  assert.deepEqual(pathsToRead(parts(), parts(), opened), ["labs/eight"]);
});

test("a code is found among words, and when it is wrapped", () => {
  for (const text of [
    "huarong.ab-_cd",
    "see file:///huarong.html#huarong.ab-_cd and play huarong. Thanks",
    "huarong.ab\n-_\r\n cd have fun",
    "试试huarong.ab-_cd，很难",
  ]) {
    assert.ok(candidateCodes(text).includes("ab-_cd"), text);
  }
  assert.ok(candidateCodes("huarong.a b ".repeat(1000)).length <= 64);
});
