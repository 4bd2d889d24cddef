// Draws a board of tiles from its written form.

import { h } from "../../shell/dom.js";
import { state } from "../../shell/store.js";
import { imageOf } from "./picture.js";

/** @typedef {{ width: number, height: number, tiles: number[] }} Grid */

/**
 * Splits a board as the engine writes it.
 * @param {string} text
 * @returns {Grid}
 */
export function readGrid(text) {
  const rows = text.split("/").map((row) => row.split(" ").map(Number));
  return { width: rows[0].length, height: rows.length, tiles: rows.flat() };
}

/** @param {Grid} grid */
export const writeGrid = ({ width, height, tiles }) =>
  Array.from({ length: height }, (_, y) => tiles.slice(y * width, (y + 1) * width).join(" ")).join("/");

/**
 * An empty tray for a board like `goal`.
 * @param {Grid} goal
 * @param {import("../../shell/dom.js").Attributes} attributes
 */
export function tray({ width, height, tiles }, attributes) {
  const digits = Math.max(String(tiles.length - 1).length, 2);
  return h("div", {
    "--columns": width,
    "--rows": height,
    "--digits": digits,
    "data-colours": () => state.saved.settings.colours,
    "data-pictured": () => imageOf() !== null,
    "data-numbers": () => state.saved.settings.numbers !== false,
    "--picture": () => imageOf() ?? "none",
    ...attributes,
  });
}

/**
 * @param {HTMLElement} element
 * @param {number} cell
 * @param {number} width
 */
export function place(element, cell, width) {
  element.style.setProperty("--x", String(cell % width));
  element.style.setProperty("--y", String(Math.floor(cell / width)));
}

/**
 * A tile, which knows its home, for its part of a picture, and the hue of that row.
 * @param {number} tile
 * @param {Grid} goal
 */
export function tileElement(tile, { width, height, tiles }) {
  const home = tiles.indexOf(tile);
  const row = Math.floor(home / width);
  const looks = { "--hue": 25 + (row * 300) / height, "--home-x": home % width, "--home-y": row };
  return h("div", { class: "tile", "data-tile": tile, ...looks }, h("span", {}, tile));
}

/**
 * A still picture of a board.
 * @param {string} text
 * @param {string} goalText
 */
export function picture(text, goalText) {
  const { tiles, width } = readGrid(text);
  const goal = readGrid(goalText);
  const element = tray(goal, { class: "tiles small", role: "img", "aria-label": text });
  tiles.forEach((tile, cell) => {
    if (tile !== 0) place(element.appendChild(tileElement(tile, goal)), cell, width);
  });
  return element;
}
