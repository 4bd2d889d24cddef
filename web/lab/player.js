// Moving through the recorded search, by hand or by the clock.

import { tickRate } from "../shell/playback-speed.js";
import { state, update } from "../shell/store.js";
import { lab, result } from "./state.js";

/** A longer search is sped up to take the time of this many steps: a minute at the usual speed. */
const LONG_SEARCH = 120;
const MAX_TICKS_PER_SECOND = 30;

let timer = 0;

const replay = () => result("study")?.replay;

export const lastStep = () => replay()?.end ?? 0;

/** @param {number} step */
const lastBeat = (step) => Math.max(0, (replay()?.beats(step).length ?? 0) - 1);

export const isAtEnd = () => lab.step === lastStep() && (lab.beat ?? Infinity) >= lastBeat(lab.step);

/**
 * @param {number} step
 * @param {number | null} beat
 */
function moveTo(step, beat = null) {
  Object.assign(lab, { step: Math.max(0, Math.min(lastStep(), step)), beat, selected: null });
}

/** @param {number} by Steps. Line by line, only its sign counts. */
function advance(by) {
  if (!lab.byLine) return moveTo(lab.step + by);
  if (by > 0 && isAtEnd()) return;
  const beat = (lab.beat ?? lastBeat(lab.step)) + Math.sign(by);
  if (beat < 0) moveTo(lab.step - 1);
  else if (beat > lastBeat(lab.step)) moveTo(lab.step + 1, 0);
  else moveTo(lab.step, beat);
}

function tick() {
  const speedup = lab.byLine ? 1 : Math.max(1, lastStep() / LONG_SEARCH);
  const rate = tickRate(state.saved.settings.speed * speedup, MAX_TICKS_PER_SECOND);
  timer = setTimeout(() => {
    advance(rate.steps);
    setPlaying(!isAtEnd());
  }, rate.milliseconds);
}

/** @param {boolean} playing */
export function setPlaying(playing) {
  clearTimeout(timer);
  lab.playing = playing;
  update();
  if (playing) tick();
}

export function togglePlaying() {
  if (!lab.playing && isAtEnd()) moveTo(0);
  setPlaying(!lab.playing);
}

/** @param {number} step */
export function seek(step) {
  moveTo(step);
  setPlaying(false);
}

/** @param {1 | -1} direction */
export function stepBy(direction) {
  advance(direction);
  setPlaying(false);
}

export const nextLevel = () => seek(replay()?.nextLevel(lab.step) ?? 0);

/** @param {boolean} byLine */
export function setByLine(byLine) {
  Object.assign(lab, { byLine, beat: null });
  update();
}

/** @param {number} node */
export function selectNode(node) {
  lab.selected = node;
  setPlaying(false);
}

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  L: () => stepBy(-1),
  R: () => stepBy(1),
  home: () => seek(0),
  end: () => seek(Infinity),
  f: nextLevel,
  " ": togglePlaying,
};

/** @param {string} key A direction, or a key's name in lower case. */
export const labAction = (key) => (lab.tab === "search" ? KEYS[key] : undefined);
