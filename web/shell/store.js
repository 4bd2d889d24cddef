// The page's one state. Actions change it and call `update`; views read it.

/** @import { State } from "./types.js" */

/** @type {State} */
export const state = {
  saved: {
    format: "huarong",
    version: 1,
    settings: { language: "auto", theme: "auto", keysMove: "blank", colours: false, speed: 2 },
    active: "",
    games: {},
    results: [],
  },
  session: null,
  online: true,
  isStoragePersistent: false,
  job: null,
  notice: null,
  par: null,
  advice: null,
  hint: null,
  replaced: null,
  demoCaptions: [],
  watch: null,
  playing: false,
  win: null,
  coaching: null,
  runningSince: null,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function subscribe(listener) {
  listeners.push(listener);
}

/** @param {Partial<State>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** @param {Partial<State["saved"]["settings"]>} changes */
export function changeSettings(changes) {
  Object.assign(state.saved.settings, changes);
  update();
}
