// Runs every test but the slow tier, first setting up what is missing. Arguments go to Playwright.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findChromium } from "../tests/browser/hosts.js";
import { hasWasmTarget } from "./compile-engine.js";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

/** Runs a program, and ends the tests if it fails. */
function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const node = (...args) => run(process.execPath, args);

/** Starts a script, and gives a promise of how it ends. */
const start = (...words) => once(spawn(process.execPath, words, { stdio: "inherit" }), "close");

/** Waits for scripts that were started, and ends the tests if any has failed. */
async function succeeds(...endings) {
  if ((await Promise.all(endings)).some(([status]) => status !== 0)) process.exit(1);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
// On Windows npm is a batch file, which only a shell can run.
if (!existsSync(PLAYWRIGHT)) run("npm ci", [], { shell: true });
if (!findChromium()) node(PLAYWRIGHT, "install", "chromium", "--only-shell");

// In CI the build is tried regardless, so that a missing target fails.
const hasSite = process.env.CI === "true" || hasWasmTarget();
// Both builds leave a core idle for long stretches, so they run side by side.
const siteEnded = hasSite && start("scripts/build-site.js");

// This also builds the binary that the page's tests start. Naming the Python binding gives the dependencies the
// features that the wheel needs, so that the library is compiled once for both.
run("cargo", ["test", "--locked", "--package", "huarong", "--package", "huarong-python"]);

// Listed by name, since Node 20 takes no patterns and later versions take no folder.
const pageTests = readdirSync("tests/page").filter((name) => name.endsWith(".test.js"));
node("--test", ...pageTests.map((name) => `tests/page/${name}`));

// The wheel is tested as it is installed. It is built with the tests' own profile, whose crates it shares.
const python = (...args) => node("scripts/python-tools.js", ...args);
const wheels = join(process.env.CARGO_TARGET_DIR ?? "target", "tested-wheel");
rmSync(wheels, { recursive: true, force: true });
python("maturin", "build", "--quiet", "--out", wheels);
python("pip", "install", "-q", "--force-reinstall", "--no-deps", join(wheels, readdirSync(wheels)[0]));
// These mostly wait for other processes, so the browser tests run meanwhile.
const pytestEnded = start("scripts/python-tools.js", "pytest", "-q");

if (siteEnded) await succeeds(siteEnded);
const browserArguments = [...(hasSite ? [] : ["--project=server"]), ...process.argv.slice(2)];
await succeeds(start(PLAYWRIGHT, "test", ...browserArguments), pytestEnded);
if (hasSite) {
  node("--test", "tests/engines/smoke.test.js");
} else {
  console.log(
    "Skipped the static site and the single file, which need: rustup target add wasm32-unknown-unknown",
  );
}
