// Settings, and the list of keys.

import { h } from "../shell/dom.js";
import { families } from "../shell/families.js";
import { t } from "../shell/language.js";
import { changeSettings, state } from "../shell/store.js";
import { checkbox, choiceField, openDialog } from "./controls.js";

/** @import { Settings } from "../shell/types.js" */

const KEYS = {
  move: "← ↑ → ↓ / W A S D",
  undo: "Z / Y",
  hint: "H",
  restart: "R / N",
  mode: "M",
  step: "← → / Space",
  cancel: "Esc",
};

/**
 * A choice among the values of one setting, worded by `prefix.name` and `prefix.name-value`.
 * @template {"theme" | "keysMove"} K
 * @param {K} name
 * @param {Settings[K][]} values
 */
export function settingField(name, values, prefix = "settings") {
  /** @type {[Settings[K], string][]} */
  const options = values.map((value) => [value, t(`${prefix}.${name}-${value}`)]);
  return choiceField(
    t(`${prefix}.${name}`),
    options,
    () => state.saved.settings[name],
    (value) => changeSettings({ [name]: value }),
  );
}

/**
 * A setting that is on or off.
 * @param {"sound" | "vibration" | "hover" | "pushes"} name
 * @param {boolean} defaultValue
 */
export const settingSwitch = (name, defaultValue) =>
  checkbox(
    t(`settings.${name}`),
    () => state.saved.settings[name] ?? defaultValue,
    (isOn) => changeSettings({ [name]: isOn }),
  );

export function openSettings() {
  const keys = Object.entries(KEYS).flatMap(([name, keys]) => [
    h("dt", {}, h("kbd", {}, keys)),
    h("dd", {}, t(`keys.${name}`)),
  ]);
  openDialog(t("settings.title"), () => [
    settingField("theme", ["auto", "light", "dark"]),
    settingSwitch("sound", true),
    "vibrate" in navigator && settingSwitch("vibration", true),
    ...families().flatMap((family) => family.settings()),
    h("h3", {}, t("keys.title")),
    h("dl", { class: "keys" }, keys),
  ]);
}
