// The rules for what the page's files may import and name. Each takes a map from a path under web/ to
// its text, and gives the faults that it finds.

import { posix } from "node:path";

/** What each folder may import besides itself. Files at the top of web/ put the rest together. */
const MAY_IMPORT = {
  engine: [],
  shell: ["engine"],
  views: ["engine", "shell"],
  lab: ["engine", "shell", "views"],
  photo: ["engine", "shell", "views"],
  "families/*": ["engine", "shell", "views", "photo"],
};

/** The list of families has to name them, and so do the generated types and levels. */
const MAY_NAME_FAMILIES = /^(families\/|engine\/types\.d\.ts$|shell\/levels\.js$)/;

const ANY_IMPORT = /\b(?:from |import |import\()"([^"]+)"/g;
const COMMENT = /\/\*[\s\S]*?\*\//g;

/** @param {string} path */
const familyOf = (path) => path.match(/^families\/([^/]+)\//)?.[1];

/** @param {string} path Each family counts as a folder of its own. */
const folderOf = (path) => (familyOf(path) ? `families/${familyOf(path)}` : path.split("/")[0]);

/** The files under web/ that a text imports, for their code, their types or their styles. */
function importsOf(path, text) {
  return [...text.matchAll(ANY_IMPORT)]
    .map(([, target]) => target)
    .filter((target) => !target.startsWith("built:"))
    .map((target) => posix.join(posix.dirname(path), target))
    .filter((target) => !target.startsWith("../locales/"));
}

/** @param {Map<string, string>} files */
export function wrongImports(files) {
  return [...files].flatMap(([path, text]) => {
    const isAssembly = /^(families\/)?[^/]+$/.test(path) || path === "styles/all.css";
    if (isAssembly) return [];
    const below = MAY_IMPORT[familyOf(path) ? "families/*" : folderOf(path)] ?? [];
    const allowed = [folderOf(path), ...below];
    return importsOf(path, text)
      .filter((target) => !allowed.includes(folderOf(target)))
      .map((target) => `${path} imports ${target}`);
  });
}

/** @param {Map<string, string>} files Types may refer to each other, since they load nothing. */
export function circles(files) {
  const found = [];
  const finished = new Set();
  function visit(path, importers) {
    if (importers.includes(path)) {
      found.push([...importers.slice(importers.indexOf(path)), path].join(" -> "));
      return;
    }
    if (finished.has(path) || !files.has(path)) return;
    const code = files.get(path).replace(COMMENT, "");
    for (const target of importsOf(path, code)) visit(target, [...importers, path]);
    finished.add(path);
  }
  for (const path of files.keys()) visit(path, []);
  return found;
}

/** @param {Map<string, string>} files A name counts in a comment too, and as part of an identifier. */
export function familiesNamed(files) {
  const names = new Set([...files.keys()].map(familyOf).filter(Boolean));
  return [...files].flatMap(([path, text]) => {
    if (MAY_NAME_FAMILIES.test(path)) return [];
    const spaced = text.replace(/([a-z])([A-Z])/g, "$1 $2");
    const words = new Set(spaced.toLowerCase().match(/[a-z]+/g));
    return [...names]
      .filter((name) => words.has(name) || words.has(`${name}s`))
      .map((name) => `${path} names ${name}`);
  });
}
