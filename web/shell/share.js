// A puzzle or a replay as a code: `huarong.`, then deflated JSON in URL-safe base64. A link ends in `#` and a code.

import { gamesOf, hasResult } from "./fingerprint.js";
import { enqueue, errorMessage } from "./jobs.js";
import { t } from "./language.js";
import { parseShared } from "./schema.js";
import { loadSession, newGame, SHARED } from "./session.js";
import { candidateCodes } from "./share-codes.js";
import { update } from "./store.js";

/** @import { Source } from "../engine/types.js" */
/** @import { Lesson, SavedLab, SharedLesson } from "./types.js" */

/** A short code can inflate without end. The engine would take no larger request. */
const MAX_BYTES = 4 << 20;

/**
 * @param {Source} puzzle
 * @param {string[]} moves
 * @param {SharedLesson} [lesson]
 */
export async function shareCode(puzzle, moves, lesson) {
  const json = new Blob([JSON.stringify({ version: 1, puzzle, moves: moves.join(" "), lesson })]);
  // Unlike raw deflate, this has a checksum, so a mistyped code is refused and not misread.
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return `huarong.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} code */
export function shareLink(code) {
  const address = document.querySelector("meta[name=public-address]")?.getAttribute("content");
  return `${address || location.href.split("#")[0]}#${code}`;
}

/** Whether a link leads to the device that it is opened on, and so works for nobody else. @param {string} link */
export function isLocal(link) {
  const { protocol, hostname } = new URL(link, location.href);
  return protocol === "file:" || ["127.0.0.1", "localhost", "[::1]"].includes(hostname);
}

/** @param {string} base64 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, control) {
      size += chunk.length;
      if (size > MAX_BYTES) control.error();
      else control.enqueue(chunk);
    },
  });
  return await new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded),
  ).text();
}

/** @param {string} text A code, or any text that holds one. */
async function decode(text) {
  for (const base64 of candidateCodes(text)) {
    const json = await inflate(base64).catch(() => null);
    if (json) return json;
  }
  throw new Error(t("share.damaged"));
}

/** @param {string} text */
export async function openShared(text) {
  const json = await decode(text);
  const { puzzle, moves, lesson } = parseShared(json);
  const game = newGame({ puzzle, category: "shared" });
  // A puzzle that is known here has had its chance of a record, or still has it in its own tab.
  game.counts = gamesOf(puzzle).length === 0 && !hasResult(puzzle);
  if (moves)
    Object.assign(game, {
      mode: "machine",
      counts: false,
      demo: { moves: moves.split(" "), from: 0, cursor: 0, report: null },
    });
  const lab = labFor(lesson);
  const open = async () => {
    await loadSession(SHARED, game, lab);
    update({ notice: null });
  };
  await new Promise((resolve, reject) => enqueue(() => open().then(resolve, reject)));
}

/** A lesson without what is its sender's own. @type {<L extends Lesson>(lesson: L) => L} */
export const withoutOwnWork = (lesson) => ({ ...lesson, slips: 0, expansions: undefined, puzzle: undefined });

/**
 * A link's Lab is as its sender set it, and has nothing of the last link's.
 * @type {(shared: SharedLesson | undefined) => SavedLab}
 */
function labFor(shared) {
  if (!shared) return { open: false, conventions: undefined, lesson: undefined };
  const { conventions, ...lesson } = shared;
  return { open: true, conventions, lesson: withoutOwnWork(lesson) };
}

/** Opens what the address shares, then clears it, so that a reload goes on with the game. */
export async function openAddress() {
  const { hash } = location;
  if (!hash.startsWith("#huarong.")) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  await openShared(hash).catch((error) => enqueue(() => update({ notice: () => errorMessage(error) })));
}
