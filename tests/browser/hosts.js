// Finds a browser, and puts each build of the page at an address.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const EXE = process.platform === "win32" ? ".exe" : "";
/** The command line, as `cargo build` leaves it. */
export const PROGRAM = join(TARGET, "debug", `huarong${EXE}`);

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** Where the first of these programs is on the PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name + EXE)));
  return candidates.find((path) => existsSync(path));
}

/** $CHROMIUM, or one on the PATH. With neither, Playwright uses its own. The headless shell is the quickest. */
export const findChromium = () =>
  process.env.CHROMIUM ||
  findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

/** How to launch Chromium, with any further flags. */
export const launchOptions = (...flags) => ({
  executablePath: findChromium(),
  // Emulating a GPU and drawing each window's address bar would double the time of a test. This list
  // replaces Playwright's own, so its second half repeats what matters from that.
  args: [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess," +
      "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate",
    ...flags,
  ],
});

/** Runs `huarong serve`. */
export async function startServer({ port = 0, profile = "debug", flags = [] } = {}) {
  const child = spawn(
    join(TARGET, profile, `huarong${EXE}`),
    ["serve", "--port", String(port), "--no-open", ...flags],
    { env: { ...process.env, HUARONG_CACHE: join(TARGET, "tmp", "tables") } },
  );
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  const ended = once(child, "close");
  const [url] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    ended.then(() => Promise.reject(new Error(`the server did not start: ${complaints}`))),
  ]);
  return {
    url,
    async stop() {
      child.kill();
      await ended;
    },
  };
}

/**
 * Serves dist/site as many hosts do: under a sub-path, with no special headers, and with index.html redirected.
 * Setting `folder` on the result publishes another build.
 */
export async function startSite() {
  const base = "/class/games/";
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    if (pathname === `${base}index.html`) return response.writeHead(308, { location: base }).end();
    const name = pathname.slice(base.length) || "index.html";
    const content = pathname.startsWith(base) && (await readFile(join(site.folder, name)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = {
    folder: join(ROOT, "dist", "site"),
    url: `http://127.0.0.1:${server.address().port}${base}`,
    async stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}

const openFile = async () => ({
  url: pathToFileURL(join(ROOT, "dist", "huarong.html")).href,
  stop: async () => {},
});

export const HOSTS = { server: startServer, site: startSite, file: openFile };
