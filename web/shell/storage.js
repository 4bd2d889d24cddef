// Keeps games and records in the browser, in step with its other tabs.

import { bankTime, stopClock } from "./clock.js";
import { inTurn } from "./jobs.js";
import { t } from "./language.js";
import { differ, locatePart, mergeWins, partsOf, pathsToRead, pathsToWrite, setPart } from "./merge.js";
import { keepRecent } from "./recent.js";
import { parseSaved } from "./schema.js";
import { layTable } from "./session.js";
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
function noteInStep(paths, parts) {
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
function keepOverwritten(stored) {
  for (const [tab, theirs] of Object.entries(stored.games)) {
    const versions = [
      base.get(`games/${tab}`),
      JSON.stringify(state.saved.games[tab]),
      JSON.stringify(theirs),
    ];
    const areAllDifferent = versions.every((json, index) => differ(json, versions.at(index - 1)));
    if (areAllDifferent && theirs.moves.length > 0) keepRecent(tab, theirs);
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

function save() {
  clearTimeout(pending);
  pending = 0;
  bankTime();
  const stored = readStored();
  if (stored) keepOverwritten(stored);
  const ours = partsOf(state.saved);
  const paths = pathsToWrite(base, ours, stored ? partsOf(stored) : base);
  if (paths.length === 0) return;
  if (stored) for (const path of paths) setPart(stored, path, ours.get(path));
  try {
    write(stored ? { ...stored, ...mergeWins(state.saved, stored) } : state.saved);
    noteInStep(paths, ours);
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
    setAside(json);
  }
}

/** @param {string} json */
function setAside(json) {
  try {
    // Removing it first makes room for the copy.
    localStorage.removeItem(KEY);
    localStorage.setItem(`${KEY}-unreadable`, json);
  } catch {
    state.notice = () => t("storage.unavailable");
  }
}

/** Takes in what other tabs have saved. Call it in turn. */
async function catchUp() {
  const stored = readStored();
  if (!stored) return;
  const ours = partsOf(state.saved);
  const theirs = partsOf(stored);
  const paths = pathsToRead(base, ours, theirs);
  for (const path of paths) {
    const [folder, key] = locatePart(path);
    const isOnlyLater = folder === "games" && !differ(ours.get(path), theirs.get(path));
    if (isOnlyLater) state.saved.games[key].milliseconds = stored.games[key].milliseconds;
    else setPart(state.saved, path, theirs.get(path));
  }
  noteInStep(paths, theirs);
  Object.assign(state.saved, mergeWins(state.saved, stored));
  const { table } = state;
  const newer = table && state.saved.games[table.id];
  if (newer && newer !== table.game) await layTable(table.id, newer);
  update();
}

/** A hidden tab waits until it is looked at, so that it neither searches nor shows an answer unasked. */
function catchUpIfVisible() {
  if (!document.hidden) inTurn(catchUp);
}

export function keepSaved() {
  load();
  base = partsOf(state.saved);
  subscribe(() => {
    // In turn, so that no other tab sees half of a change, such as a winning move without its result.
    pending ||= setTimeout(() => inTurn(save), SAVE_AFTER_MILLISECONDS);
  });
  addEventListener("storage", ({ key }) => key === KEY && catchUpIfVisible());
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => {
    stopClock();
    save();
    catchUpIfVisible();
  });
}
