// Builds the game with no server: dist/site/ for any static host, and dist/huarong.html to open from disk.
// Usage: npm run site [-- --address URL], where URL is the public address that share links begin with.

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { compileModules, hasWasmTarget } from "./compile-engine.js";
import { notices } from "./notices.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { address, out } = parseArgs({
  options: { address: { type: "string" }, out: { type: "string", default: "dist" } },
}).values;
if (address !== undefined && !/^https?:$/.test(URL.canParse(address) ? new URL(address).protocol : "")) {
  console.error(`--address must be an http or https address, not ${address}`);
  process.exit(2);
}
if (!hasWasmTarget()) {
  console.error("The WebAssembly target is missing. Get it with: rustup target add wasm32-unknown-unknown");
  process.exit(3);
}
if (!existsSync("node_modules/esbuild")) execSync("npm ci", { stdio: "inherit" });
const { bundle } = await import("./bundle.js");
const compiled = compileModules();
const [engine, recogniser] = ["engine", "recogniser"].map((name) =>
  readFileSync(join(compiled, `${name}.wasm.gz`)),
);

/** @type {(content: string | Buffer, encoding: "hex" | "base64") => string} */
const digest = (content, encoding) => createHash("sha256").update(content).digest(encoding);

/**
 * Bundles a file, with the worker in place of HTTP and `texts` as the modules that built.d.ts declares.
 * @param {string} entry
 * @param {Record<string, string>} [texts]
 */
function bundleForSite(entry, texts = {}) {
  /** @param {import("esbuild").PluginBuild} build */
  const setup = (build) => {
    build.onResolve({ filter: /\/engine\/transport\.js$/ }, () => ({
      path: resolve("web/engine/worker-transport.js"),
    }));
    build.onResolve({ filter: /^built:\w+-glue$/ }, ({ path }) => ({
      path: join(compiled, path.replace(/^built:(\w+)-glue$/, "$1.js")),
    }));
    build.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
    build.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
      contents: texts[path],
      loader: "text",
    }));
  };
  return bundle(entry, { minify: true, plugins: [{ name: "no-server", setup }] });
}

const style = await bundleForSite("web/styles/all.css");
const workers = {
  "built:engine-worker": await bundleForSite("web/engine/worker.js"),
  "built:recogniser-worker": await bundleForSite("web/engine/recogniser-worker.js"),
};
// The recogniser holds no crate that the engine does not.
const licences = notices("huarong-wasm", "wasm32-unknown-unknown");
const tooOld = readFileSync("web/too-old.js", "utf8");

/**
 * The page with its style and script inside it, allowed by their hashes alone.
 * @param {{ engineAddress: string, recogniserAddress: string, icon: string, head?: string, afterwards?: string }} parts
 */
async function page({ engineAddress, recogniserAddress, icon, head = "", afterwards = "" }) {
  const addresses = { "built:engine-address": engineAddress, "built:recogniser-address": recogniserAddress };
  const script = (await bundleForSite("web/main.js", { ...addresses, ...workers })) + afterwards;
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${digest(script, "base64")}' 'sha256-${digest(tooOld, "base64")}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${digest(style, "base64")}'`,
    "worker-src 'self' blob:; connect-src 'self' data:; img-src 'self' data: blob:; manifest-src 'self'; base-uri 'none'",
  ].join("; ");
  const publicAddress = address
    ? `<meta name="public-address" content="${new URL(address).href.split("#")[0].replaceAll("&", "&amp;")}">`
    : "";
  return readFileSync("web/index.html", "utf8")
    .replace(
      "<title>",
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}">${publicAddress}${head}<title>`,
    )
    .replace("icon.svg", () => icon)
    .replace('<script src="too-old.js">', () => `<script>${tooOld}`)
    .replace(
      /<link rel="stylesheet".*?<\/script>/s,
      () => `<style>${style}</style><script type="module">${script}</script>`,
    );
}

/** @type {(type: string, content: Buffer) => string} */
const dataAddress = (type, content) => `data:${type};base64,${content.toString("base64")}`;

async function writeSite() {
  const site = join(out, "site");
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site, { recursive: true });
  cpSync("bindings/wasm/site", site, { recursive: true });
  cpSync("web/icon.svg", join(site, "icon.svg"));
  writeFileSync(join(site, "NOTICES.txt"), licences);
  /** A module is named by its content, so that a page never meets another version's. @type {(name: string, module: Buffer) => string} */
  const writeModule = (name, module) => {
    const file = `${name}-${digest(module, "hex").slice(0, 12)}.bin`;
    writeFileSync(join(site, file), module);
    return file;
  };
  const engineAddress = writeModule("engine", engine);
  const recogniserAddress = writeModule("recogniser", recogniser);
  const head = '<link rel="manifest" href="manifest.json"><link rel="apple-touch-icon" href="icon-192.png">';
  const afterwards = 'navigator.serviceWorker?.register("offline.js").catch(console.warn);';
  writeFileSync(
    join(site, "index.html"),
    await page({ engineAddress, recogniserAddress, icon: "icon.svg", head, afterwards }),
  );

  const files = readdirSync(site).sort();
  const version = digest(Buffer.concat(files.map((file) => readFileSync(join(site, file)))), "hex").slice(
    0,
    12,
  );
  // The page is cached as "./" alone: some hosts redirect index.html, and a redirect cannot answer a visit.
  const cached = [
    "./",
    ...files.filter((file) => !["offline.js", "index.html", recogniserAddress].includes(file)),
  ];
  const constants = { VERSION: version, FILES: cached, RECOGNISER: recogniserAddress };
  const definitions = Object.entries(constants)
    .map(([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`)
    .join("");
  writeFileSync(join(site, "offline.js"), definitions + readFileSync(join(site, "offline.js"), "utf8"));
}

await writeSite();
const inline = {
  engineAddress: dataAddress("application/gzip", engine),
  recogniserAddress: dataAddress("application/gzip", recogniser),
  icon: dataAddress("image/svg+xml", readFileSync("web/icon.svg")),
};
// The single file has nothing beside it, so it ends with its notices, in a comment.
writeFileSync(
  join(out, "huarong.html"),
  `${await page(inline)}<!--\n${licences.replaceAll("--", "- ")}-->\n`,
);
console.log(`Built ${join(out, "site")} and ${join(out, "huarong.html")}`);
