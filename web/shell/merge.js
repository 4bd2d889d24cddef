// Saved state in several tabs of the browser. Each tab writes only the parts that it has changed, so the
// newer change to a part wins, and an idle tab overwrites nothing.

/** @import { Result, Saved } from "./types.js" */
/** @typedef {Map<string, string>} Parts The JSON of each part, by a path such as `settings/theme` or `active`. */

/** The fields in which each entry is a part of its own. */
const MAP_FIELDS = ["settings", "games", "labs", "recent"];
/** The fields that only ever grow, and are joined instead. */
const LIST_FIELDS = ["results", "helped", "progress"];

/**
 * @param {Saved} saved
 * @returns {Parts}
 */
export function partsOf(saved) {
  /** @type {Parts} */
  const parts = new Map();
  /** @type {(path: string, value: unknown) => unknown} */
  const add = (path, value) => value === undefined || parts.set(path, JSON.stringify(value));
  for (const [field, value] of Object.entries(saved)) {
    if (MAP_FIELDS.includes(field)) {
      for (const [key, entry] of Object.entries(value ?? {})) add(`${field}/${key}`, entry);
    } else if (!LIST_FIELDS.includes(field)) {
      add(field, value);
    }
  }
  return parts;
}

/**
 * The folder and the key of a part in one, or else null and its field.
 * @param {string} path
 * @returns {[string | null, string]}
 */
export function locatePart(path) {
  const folder = MAP_FIELDS.find((name) => path.startsWith(`${name}/`));
  return folder ? [folder, path.slice(folder.length + 1)] : [null, path];
}

/**
 * @param {Record<string, any>} saved
 * @param {string} path
 * @param {string | undefined} json Undefined removes the part.
 */
export function setPart(saved, path, json) {
  const [folder, key] = locatePart(path);
  if (folder) saved[folder] ??= {};
  const holder = folder ? saved[folder] : saved;
  if (json === undefined) delete holder[key];
  else holder[key] = JSON.parse(json);
}

/** A clock that runs on in a forgotten window is no change to its game. @param {string} [json] */
const withoutTime = (json) => json?.replace(/"milliseconds":\d+/, "");

/** @type {(a?: string, b?: string) => boolean} */
export const differ = (a, b) => a !== b && withoutTime(a) !== withoutTime(b);

/** @type {(a: Parts, b: Parts) => string[]} */
const pathsIn = (a, b) => [...new Set([...a.keys(), ...b.keys()])];

/**
 * The parts that this tab must write.
 * @param {Parts} base This tab's, when it last read or wrote them.
 * @param {Parts} ours
 * @param {Parts} stored
 */
export function pathsToWrite(base, ours, stored) {
  return pathsIn(base, ours).filter((path) => {
    const isChanged = ours.get(path) !== base.get(path);
    const isOvertaken = differ(stored.get(path), base.get(path)) && !differ(ours.get(path), base.get(path));
    return isChanged && !isOvertaken;
  });
}

/**
 * The parts that another tab has changed and this one has not. Which game or view is open is each tab's own affair.
 * @type {typeof pathsToWrite}
 */
export function pathsToRead(base, ours, stored) {
  return pathsIn(ours, stored).filter((path) => {
    const [folder] = locatePart(path);
    // Only recent games are ever removed on purpose. Anything else is missing because storage was cleared.
    const isWanted = stored.has(path) ? folder !== null : folder === "recent";
    return isWanted && stored.get(path) !== base.get(path) && !differ(ours.get(path), base.get(path));
  });
}

/**
 * Both lists in order of date, each result once.
 * @param {Result[]} ours
 * @param {Result[]} theirs
 */
function mergeResults(ours, theirs) {
  const byIdentity = new Map(
    [...ours, ...theirs].map((result) => [`${result.date} ${result.category}`, result]),
  );
  return [...byIdentity.values()].sort((a, b) => a.date - b.date);
}

/**
 * The wins of both, with help or without, and their stars.
 * @param {Saved} ours
 * @param {Saved} theirs
 * @returns {Pick<Saved, "results" | "helped" | "progress">}
 */
export function mergeWins(ours, theirs) {
  const results = mergeResults(ours.results, theirs.results);
  /** @param {"helped" | "progress"} field */
  const joined = (field) => {
    const entries = [...new Set([...(ours[field] ?? []), ...(theirs[field] ?? [])])];
    return entries.length > 0 && { [field]: entries };
  };
  return { results, ...joined("helped"), ...joined("progress") };
}
