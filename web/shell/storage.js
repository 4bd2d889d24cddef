// Keeps games and records in the browser, in step with its other tabs.

import { saveElapsed, updateClock } from "./clock.js";
import { enqueue } from "./jobs.js";
import { t } from "./language.js";
import { differ, locatePart, mergeWins, partsOf, pathsToRead, pathsToWrite, setPart } from "./merge.js";
import { addRecent } from "./recent.js";
import { parseSaved } from "./schema.js";
import { loadSession } from "./session.js";
import { state, subscribe, update } from "./store.js";

/** @import { Parts } from "./merge.js" */
/** @import { Saved } from "./types.js" */

const KEY = "huarong";
/** Changes come in bursts, and each save writes everything. */
const SAVE_AFTER_MILLISECONDS = 250;

let pending = 0;
let hasWarned = false;
/** This tab's parts, as it last read or wrote each. @type {Parts} */
let base = new Map();

/** Null if nothing is stored that this version can read. */
function readStored() {
  try {
    return parseSaved(localStorage.getItem(KEY) ?? "");
  } catch {
    return null;
  }
}

/**
 * @param {string[]} paths
 * @param {Parts} parts
 */
function markSynced(paths, parts) {
  for (const path of paths) {
    const json = parts.get(path);
    if (json === undefined) base.delete(path);
    else base.set(path, json);
  }
}

/**
 * Where two tabs have both changed a game, the one that is about to be written over joins the recent games.
 * @param {Saved} stored
 */
function saveOverwritten(stored) {
  for (const [tab, theirs] of Object.entries(stored.games)) {
    const versions = [
      base.get(`games/${tab}`),
      JSON.stringify(state.saved.games[tab]),
      JSON.stringify(theirs),
    ];
    const areAllDifferent = versions.every((json, index) => differ(json, versions.at(index - 1)));
    if (areAllDifferent && theirs.moves.length > 0) addRecent(tab, theirs);
  }
}

/** @param {Saved} saved */
function write(saved) {
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // Where room is short, the games in play matter most.
    localStorage.setItem(KEY, JSON.stringify({ ...saved, recent: undefined }));
  }
}

/** Safari clears a site's storage after a week without a visit, unless it has promised not to. */
async function askToPersist() {
  if (await navigator.storage?.persist?.().catch(() => false)) update({ isStoragePersistent: true });
}

/** @param {Saved} stored */
function hasWinsBeyond(stored) {
  const merged = mergeWins(state.saved, stored);
  return JSON.stringify(merged).length > JSON.stringify(mergeWins(stored, stored)).length;
}

/**
 * @param {boolean} isLeaving Only then is a running clock a reason to write. Each write wakes the other windows, whose
 * own clocks would have them write in turn, without end.
 */
function save(isLeaving) {
  clearTimeout(pending);
  pending = 0;
  saveElapsed();
  const stored = readStored();
  if (stored) saveOverwritten(stored);
  const ours = partsOf(state.saved);
  const paths = pathsToWrite(base, ours, stored ? partsOf(stored) : base);
  const hasChanges = paths.some((path) => isLeaving || differ(ours.get(path), base.get(path)));
  const hasNewWins = stored !== null && hasWinsBeyond(stored);
  if (!hasChanges && !hasNewWins) return;
  if (hasNewWins && !state.isStoragePersistent) askToPersist();
  if (stored) for (const path of paths) setPart(stored, path, ours.get(path));
  try {
    write(stored ? { ...stored, ...mergeWins(state.saved, stored) } : state.saved);
    markSynced(paths, ours);
  } catch {
    if (!hasWarned) update({ notice: () => t("storage.unavailable") });
    hasWarned = true;
  }
}

function load() {
  let json = null;
  try {
    json = localStorage.getItem(KEY);
    if (json !== null) state.saved = parseSaved(json);
  } catch {
    if (json === null) return;
    state.notice = () => t("storage.set-aside");
    backUpUnreadable(json);
  }
}

/** @param {string} json */
function backUpUnreadable(json) {
  try {
    // Removing it first makes room for the copy.
    localStorage.removeItem(KEY);
    localStorage.setItem(`${KEY}-unreadable`, json);
  } catch {
    state.notice = () => t("storage.unavailable");
  }
}

/** Takes in what other tabs have saved. Call it in turn. */
async function syncFromStorage() {
  const stored = readStored();
  if (!stored) return;
  const ours = partsOf(state.saved);
  const theirs = partsOf(stored);
  // The Lab that is on show here stays as it is.
  const paths = pathsToRead(base, ours, theirs).filter((path) => path !== `labs/${state.session?.id}`);
  for (const path of paths) {
    const [folder, key] = locatePart(path);
    const isOnlyLater = folder === "games" && !differ(ours.get(path), theirs.get(path));
    if (isOnlyLater) state.saved.games[key].milliseconds = stored.games[key].milliseconds;
    else setPart(state.saved, path, theirs.get(path));
  }
  markSynced(paths, theirs);
  Object.assign(state.saved, mergeWins(state.saved, stored));
  const { session } = state;
  const newer = session && state.saved.games[session.id];
  if (newer && newer !== session.game) await loadSession(session.id, newer);
  update();
}

/** A hidden tab waits until it is looked at, so that it neither searches nor shows an answer unasked. */
function syncIfVisible() {
  if (!document.hidden) enqueue(syncFromStorage);
}

export function startAutosave() {
  load();
  base = partsOf(state.saved);
  subscribe(() => {
    // In turn, so that no other tab sees half of a change, such as a winning move without its result.
    pending ||= setTimeout(() => enqueue(() => save(false)), SAVE_AFTER_MILLISECONDS);
  });
  addEventListener("storage", ({ key }) => key === KEY && syncIfVisible());
  addEventListener("pagehide", () => save(true));
  document.addEventListener("visibilitychange", () => {
    updateClock();
    save(true);
    syncIfVisible();
  });
}
