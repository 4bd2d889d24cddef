// The style sheet's colours, for a canvas.

import { h, refresh } from "../../shell/dom.js";
import { state } from "../../shell/store.js";

const NAMES = /** @type {const} */ ([
  "floor",
  "wall",
  "terrain",
  "water",
  "near",
  "far",
  "ink",
  "path",
  "goal",
  "open",
  "closed",
  "fog",
]);

/** @typedef {Record<(typeof NAMES)[number], string>} Palette */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", refresh);

/** Changes whenever the colours may have. */
export const themeKey = () => `${state.saved.settings.theme} ${prefersDark.matches}`;

/** @type {Record<string, Palette>} */
const palettes = {};

/** @param {string} name */
function resolve(name) {
  // A variable is only text. A property that uses it gives the colour as red, green and blue.
  const probe = document.body.appendChild(h("span"));
  probe.style.color = `var(--maze-${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** The same object for as long as the theme is. */
export function palette() {
  palettes[themeKey()] ??= /** @type {Palette} */ (
    Object.fromEntries(NAMES.map((name) => [name, resolve(name)]))
  );
  return palettes[themeKey()];
}

/** Red, green and blue. @param {string} colour */
export const channels = (colour) => (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
