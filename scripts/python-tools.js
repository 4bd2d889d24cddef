// The Python environment of the tests and the checks, which is made in the target folder when first needed.
// Usage: node scripts/python-tools.js TOOL [ARGUMENT...], as in `ruff check`.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const IS_WINDOWS = process.platform === "win32";
const FOLDER = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "python");
const PROGRAMS = join(FOLDER, IS_WINDOWS ? "Scripts" : "bin");

/** Runs a program, and ends this one if it fails. @type {(program: string, args: string[]) => void} */
function run(program, args) {
  const env = { ...process.env, VIRTUAL_ENV: FOLDER, PATH: PROGRAMS + delimiter + process.env.PATH };
  const { status, error } = spawnSync(program, args, { cwd: ROOT, env, stdio: "inherit" });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync(PROGRAMS)) run(IS_WINDOWS ? "python" : "python3", ["-m", "venv", FOLDER]);
const python = join(PROGRAMS, "python");
run(python, [
  "-m",
  "pip",
  "install",
  "-q",
  "--disable-pip-version-check",
  "-r",
  "tests/python/requirements.txt",
]);
run(python, ["-m", ...process.argv.slice(2)]);
