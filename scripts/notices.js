// The licence notices of the crates that a build holds, from their own licence files.
// Usage: node scripts/notices.js TARGET [PACKAGE], which prints those of the command line, or of that package.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, version: string, license: string, authors: string[], source: string | null, manifest_path: string }} Crate */

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const HEADING = `huarong is licensed under MIT OR Apache-2.0. It holds the Rust standard library (MIT OR Apache-2.0,
copyright The Rust Project Contributors) and the crates below.`;

/** @type {(...args: string[]) => string} */
const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked", "--quiet"], {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });

/**
 * The crates of others that are linked into a package of ours. Macros run only while it is built.
 * @type {(name: string, target: string) => Crate[]}
 */
function linkedCrates(name, target) {
  const tree = cargo(
    "tree",
    "-p",
    name,
    "--target",
    target,
    "-e",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  );
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  /** @type {Crate[]} */
  const crates = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target)).packages;
  return crates.filter((crate) => crate.source && linked.has(`${crate.name} v${crate.version}`));
}

/**
 * A crate's licence texts. Where it offers MIT as one choice, that short text is the one taken.
 * @type {(crate: Crate) => string[]}
 */
function licenceTexts({ license, authors, manifest_path }) {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file));
  const mit = files.filter((file) => /mit/i.test(file));
  const taken = mit.length > 0 && !license.includes(" AND ") ? mit : files;
  if (taken.length === 0) return [`Licensed under ${license} by ${authors.join(", ") || "its authors"}.`];
  return taken.map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim());
}

/**
 * Each distinct text once, under the crates that have it.
 * @type {(name: string, target: string) => string}
 */
export function notices(name, target) {
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const crate of linkedCrates(name, target)) {
    for (const text of licenceTexts(crate)) {
      holders.set(text, [...(holders.get(text) ?? []), `${crate.name} ${crate.version} (${crate.license})`]);
    }
  }
  const sections = [...holders].map(([text, crates]) => `${crates.join("\n")}\n\n${text}`);
  return `${[HEADING, ...sections].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  process.stdout.write(notices(process.argv[3] ?? "huarong", process.argv[2]));
