// Compiles the engine and the board recogniser to WebAssembly, each with its JavaScript glue.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** The crate of each module. */
const CRATES = { engine: "huarong-wasm", recogniser: "huarong-recogniser" };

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

/** Gives the folder that then holds NAME.js and NAME.wasm.gz for each module. */
export function compileModules() {
  const folder = resolve("target/site");
  /** @type {(command: string, ...crates: string[]) => string[]} */
  const cargo = (command, ...crates) => [
    ...[command, "--locked", "--target-dir", folder],
    ...crates.flatMap((crate) => ["--package", crate]),
  ];
  const build = [...cargo("build", ...Object.values(CRATES)), "--profile", "wasm", "--target", TARGET];
  execFileSync("cargo", build, { stdio: "inherit", env: wasmEnvironment() });
  const glue = [
    ...cargo("run", "huarong-glue"),
    ...["--config", "profile.dev.opt-level=0"],
    ...["--config", "profile.dev.package.libdeflate-sys.opt-level=2"],
    ...["--example", "bindgen"],
  ];
  for (const [name, crate] of Object.entries(CRATES)) {
    const module = join(folder, TARGET, "wasm", `${crate.replace("-", "_")}.wasm`);
    execFileSync("cargo", [...glue, "--", module, folder, name], { stdio: "inherit" });
  }
  return folder;
}
