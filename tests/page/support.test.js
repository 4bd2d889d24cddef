import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { unsupportedInScript, unsupportedInStyle } from "./support.js";

const WEB = new URL("../../web/", import.meta.url);

/** What the page uses although an oldest browser lacks it, and why that does no harm. */
const HARMLESS = {
  "scrollbar-width": "the bar is only wider",
  ClipboardItem: "copying a table falls back to selecting it",
  content: "the page's own function",
  read: "a stream reader's, not the clipboard's",
  resize: "the page's own method, not ArrayBuffer's",
  Viewport: "the page's own class",
};

function unsupportedInPage(ending, unsupportedIn) {
  return readdirSync(WEB, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .flatMap((path) =>
      unsupportedIn(readFileSync(new URL(path, WEB), "utf8"))
        .filter((name) => !Object.hasOwn(HARMLESS, name))
        .map((name) => `${path}: ${name}`),
    );
}

test("the styles suit the oldest browsers", () =>
  assert.deepEqual(unsupportedInPage(".css", unsupportedInStyle), []));

test("the scripts suit the oldest browsers", () =>
  assert.deepEqual(unsupportedInPage(".js", unsupportedInScript), []));

test("a style that is too new is found", () => {
  for (const [style, unsupported] of [
    ["a { color: light-dark(red, blue) }", ["light-dark"]],
    ["a { user-select: none }", ["user-select"]],
    ["a { -webkit-user-select: none; user-select: none }", []],
    ["a:has(b) { color: red }", ["has"]],
    ["a { & b { color: red } }", ["nesting"]],
    ["@starting-style { a { color: red } }", ["starting-style"]],
  ]) {
    assert.deepEqual(unsupportedInStyle(style), unsupported, style);
  }
});

test("a script that is too new is found", () => {
  for (const [script, unsupported] of [
    ['import words from "./page.json" with { type: "json" }; words.x();', ["syntax"]],
    ["context.reset();", ["reset"]],
    ["row.ariaSelected = true;", ["ariaSelected"]],
    ["Promise.withResolvers(); list.toSorted(); list.at(-1);", ["withResolvers", "toSorted"]],
    ["new CloseWatcher();", ["CloseWatcher"]],
  ]) {
    assert.deepEqual(unsupportedInScript(script), unsupported, script);
  }
});
