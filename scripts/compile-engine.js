// Compiles the engine to WebAssembly, with its JavaScript glue.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** The environment with HUARONG_WASM_TOOLCHAIN, a second Rust installation, first on the path. */
function wasmEnvironment() {
  const toolchain = process.env.HUARONG_WASM_TOOLCHAIN;
  return toolchain
    ? { ...process.env, PATH: join(toolchain, "bin") + delimiter + process.env.PATH }
    : process.env;
}

export function hasWasmTarget() {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
    env: wasmEnvironment(),
  });
  return existsSync(String(libraries).trim());
}

/** Gives the folder that then holds engine.js and engine_bg.wasm. */
export function compileEngine() {
  const folder = resolve("target/site");
  /** @type {(command: string, crate: string) => string[]} */
  const cargo = (command, crate) => [command, "--locked", "--package", crate, "--target-dir", folder];
  const build = [...cargo("build", "huarong-wasm"), "--profile", "wasm", "--target", TARGET];
  execFileSync("cargo", build, { stdio: "inherit", env: wasmEnvironment() });
  const module = join(folder, TARGET, "wasm", "huarong_wasm.wasm");
  const glue = [
    ...cargo("run", "huarong-glue"),
    "--config",
    "profile.dev.opt-level=0",
    "--example",
    "bindgen",
  ];
  execFileSync("cargo", [...glue, "--", module, folder], { stdio: "inherit" });
  return folder;
}
