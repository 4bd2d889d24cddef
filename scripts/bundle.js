// Joins a script or a style sheet of the page with all that it imports.

import { resolve } from "node:path";
import { build } from "esbuild";
import { TARGET } from "./oldest-browsers.js";

/**
 * Reads `NAME.json.js` as the catalogue itself, as the server does.
 * @type {import("esbuild").Plugin}
 */
const catalogues = {
  name: "catalogues",
  setup(bundler) {
    bundler.onResolve({ filter: /\.json\.js$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace(/\.js$/, "")),
    }));
  },
};

/**
 * @param {string} entry
 * @param {{ minify?: boolean, plugins?: import("esbuild").Plugin[] }} [options]
 */
export async function bundle(entry, { minify = false, plugins = [] } = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify,
    write: false,
    charset: "utf8",
    target: TARGET,
    plugins: [catalogues, ...plugins],
  });
  return outputFiles[0].text;
}
