// The buttons and the slider that move through a search.

import { h, onChange, region } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { SPEEDS } from "../shell/playback-speed.js";
import { changeSettings, state } from "../shell/store.js";
import { button, checkbox, iconButton, select } from "../views/controls.js";
import { icon } from "../views/icons.js";
import { isAtEnd, nextLevel, seek, setByLine, stepBy, togglePlaying } from "./player.js";
import { lab } from "./state.js";

/** @import { Replay } from "./replay.js" */

/** On a phone the settings fill the first screen, and a step would change nothing in view. */
function scrollToSearch() {
  const top = document.querySelector(".search-tab")?.getBoundingClientRect().top ?? 0;
  if (top > innerHeight / 2) scrollBy(0, top);
}

/** @param {Replay} replay */
export function playerControls({ end, rounds }) {
  const backwards = { class: null, disabled: () => lab.step === 0 };
  const forwards = { class: null, disabled: isAtEnd };
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    max: end,
    "aria-label": t("machine.place"),
    oninput: () => seek(slider.valueAsNumber),
  });
  onChange(
    slider,
    () => lab.step,
    (step) => {
      slider.valueAsNumber = step;
    },
  );
  return h(
    "div",
    {
      class: "player-controls row",
      role: "group",
      "aria-label": t("machine.stepping"),
      onclick: scrollToSearch,
    },
    iconButton("first", t("machine.first"), () => seek(0), backwards),
    iconButton("back", t("machine.back"), () => stepBy(-1), backwards),
    h(
      "button",
      { type: "button", class: "primary", onclick: togglePlaying },
      region(() => (lab.playing ? "pause" : "play"), icon),
      () => t(lab.playing ? "machine.pause" : "machine.play"),
    ),
    iconButton("forward", t("machine.forward"), () => stepBy(1), forwards),
    iconButton("last", t("machine.last"), () => seek(end), forwards),
    button(t(rounds.length > 0 ? "labview.next-bound" : "labview.next-f"), nextLevel, forwards),
    slider,
    checkbox(t("labview.by-line"), () => lab.byLine, setByLine),
    select(
      SPEEDS.map((speed) => [String(speed), `× ${speed / 2}`]),
      () => String(state.saved.settings.speed),
      (speed) => changeSettings({ speed: Number(speed) }),
      { "aria-label": t("machine.speed") },
    ),
  );
}
