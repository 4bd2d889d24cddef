// Keeps games and records in the browser, and moves them in and out as a file.

import { bankTime, stopClock } from "./clock.js";
import { download } from "./download.js";
import { ask } from "./engine.js";
import { parseSaved } from "./format.js";
import { t } from "./language.js";
import { mergeResults } from "./records.js";
import { openGame } from "./session.js";
import { state, subscribe, update } from "./store.js";

const KEY = "huarong";
const MOST_FILE_BYTES = 20 << 20;
/** Changes come in bursts, and each save writes everything. */
const SAVE_AFTER_MILLISECONDS = 250;

let pending = 0;
let lastWritten = "";
let hasWarned = false;

function save() {
  clearTimeout(pending);
  pending = 0;
  bankTime();
  const json = JSON.stringify(state.saved);
  // A tab that has not changed must not write over one that has.
  if (json === lastWritten) return;
  try {
    localStorage.setItem(KEY, json);
    lastWritten = json;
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

/**
 * Takes in what another tab has saved: its results, and every game but the one on this table.
 * @param {StorageEvent} event
 */
function adopt({ key, newValue }) {
  if (key !== KEY || newValue === null) return;
  let theirs;
  try {
    theirs = parseSaved(newValue);
  } catch {
    // The other tab runs a newer version.
    return;
  }
  const wasSaved = JSON.stringify(state.saved) === lastWritten;
  state.saved.results = mergeResults(state.saved.results, theirs.results);
  Object.assign(state.saved.games, theirs.games, state.table && { [state.table.id]: state.table.game });
  if (wasSaved) lastWritten = JSON.stringify(state.saved);
}

export function keepSaved() {
  load();
  subscribe(() => {
    pending ||= setTimeout(save, SAVE_AFTER_MILLISECONDS);
  });
  addEventListener("storage", adopt);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => {
    stopClock();
    save();
  });
}

export function exportSaved() {
  bankTime();
  download(
    "huarong-saved.json",
    new Blob([JSON.stringify(state.saved, null, 1)], { type: "application/json" }),
  );
}

/**
 * Takes the file's games and adds its results. Nothing changes unless all of it is sound.
 * @param {File} file
 */
export async function importSaved(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error(t("format.too-large"));
  const theirs = parseSaved(await file.text());
  for (const { puzzle, moves, demo } of Object.values(theirs.games)) {
    for (const line of [moves, demo?.moves ?? []]) await ask(puzzle, { kind: "play", moves: line.join(" ") });
  }
  const { games, results } = state.saved;
  state.saved = {
    ...theirs,
    games: { ...games, ...theirs.games },
    results: mergeResults(results, theirs.results),
  };
  await openGame(theirs.active);
}
