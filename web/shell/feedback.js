// A quiet click and a short buzz for each move.

import { state } from "./store.js";

const CLICK_SECONDS = 0.04;
const BUZZ_MILLISECONDS = 6;

/** @type {AudioContext | undefined} */
let audio;

/** Two pieces of wood meeting: a low note that dies at once. */
function click() {
  audio ??= new AudioContext();
  const now = audio.currentTime;
  const note = new OscillatorNode(audio, { type: "triangle", frequency: 620 });
  const volume = new GainNode(audio, { gain: 0.06 });
  note.frequency.exponentialRampToValueAtTime(240, now + CLICK_SECONDS);
  volume.gain.exponentialRampToValueAtTime(0.001, now + CLICK_SECONDS);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(now + CLICK_SECONDS);
}

export function giveFeedback() {
  // Until the page has been touched, a browser refuses both, and complains.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { sound = true, vibration = true } = state.saved.settings;
  if (vibration) navigator.vibrate?.(BUZZ_MILLISECONDS);
  // Making the first sound takes a while, and the move must not wait for it.
  if (sound && "AudioContext" in window) setTimeout(click);
}
