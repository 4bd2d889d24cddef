// A browser that gives WebAssembly less memory than the engine counts on.

import { test } from "./fixtures.js";
import { launchOptions } from "./hosts.js";
import { HARDEST } from "./tiles.js";

test.use({ launchOptions: launchOptions("--js-flags=--wasm-max-mem-pages=400") });

test("running out of memory is a limit, and the next search works", async ({ game }) => {
  await game.open(HARDEST, { id: "fifteen", search: { algorithm: "bfs" } });
  await game.click("Machine");
  await game.says("ran out of memory");
  await game.field("Search depth").fill("3");
  await game.press("Enter");
  await game.says("no solution within 3 moves");
});
