// The oldest browsers that the page supports. docs/page.md and web/too-old.js name the same ones.

export const OLDEST = { chrome: "109", firefox: "115", safari: "16.4" };

/** The same, as esbuild's `target`. */
export const TARGET = Object.entries(OLDEST).map(([browser, version]) => browser + version);
