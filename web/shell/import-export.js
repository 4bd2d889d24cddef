// Moves everything saved in and out as a file.

import { saveElapsed, stopClock } from "./clock.js";
import { download } from "./download.js";
import { request } from "./engine.js";
import { t } from "./language.js";
import { differ, mergeWins } from "./merge.js";
import { addRecent } from "./recent.js";
import { countWins } from "./records.js";
import { parseSaved } from "./schema.js";
import { openGame } from "./session.js";
import { changeSettings, state } from "./store.js";

const MAX_FILE_BYTES = 20 << 20;

/** An export is first offered after this many wins, and then after each so many more. */
const WINS_BEFORE_OFFER = { first: 3, again: 20 };

/** Whether there is progress that the browser may clear, and that has not been exported. */
export function shouldOfferExport() {
  const { exportedWins } = state.saved.settings;
  const due = exportedWins === undefined ? WINS_BEFORE_OFFER.first : exportedWins + WINS_BEFORE_OFFER.again;
  return !state.isStoragePersistent && countWins() >= due;
}

export function exportSaved() {
  saveElapsed();
  if (countWins() > 0) changeSettings({ exportedWins: countWins() });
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
  if (file.size > MAX_FILE_BYTES) throw new Error(t("format.too-large"));
  const theirs = parseSaved(await file.text());
  for (const { puzzle, moves, demo } of Object.values(theirs.games)) {
    for (const line of [moves, demo?.moves ?? []])
      await request(puzzle, { kind: "play", moves: line.join(" ") });
  }
  stopClock();
  const ours = state.saved;
  state.saved = {
    ...theirs,
    ...mergeWins(ours, theirs),
    games: { ...ours.games, ...theirs.games },
    labs: (ours.labs || theirs.labs) && { ...ours.labs, ...theirs.labs },
    recent: (ours.recent || theirs.recent) && { ...ours.recent, ...theirs.recent },
  };
  for (const [tab, game] of Object.entries(ours.games)) {
    if (differ(JSON.stringify(game), JSON.stringify(state.saved.games[tab]))) addRecent(tab, game);
  }
  await openGame(theirs.active);
}
