// Line icons on a 24-unit grid.

import { svg } from "../shell/dom.js";

const PATHS = {
  L: "M19 12H5m6-6-6 6 6 6",
  U: "M12 19V5m-6 6 6-6 6 6",
  R: "M5 12h14m-6-6 6 6-6 6",
  D: "M12 5v14m-6-6 6 6 6-6",
  UL: "M17 17 7 7m0 8V7h8",
  UR: "M7 17 17 7M9 7h8v8",
  DL: "M17 7 7 17m0-8v8h8",
  DR: "m7 7 10 10m0-8v8H9",
  minus: "M5 12h14",
  plus: "M5 12h14m-7-7v14",
  whole: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  target: "M12 2v4m0 12v4M2 12h4m12 0h4M6 12a6 6 0 1 0 12 0 6 6 0 0 0-12 0m6 0h.01",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  restart: "M4 4v5h5M4.6 9A8 8 0 1 1 4 13",
  hint: "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  flag: "M6 21V4h12l-3 4 3 4H6",
  review: "M4 4v16h16M8 9l4 5 3-3 5 5",
  first: "M6 5v14M19 5l-9 7 9 7z",
  last: "M18 5v14M5 5l9 7-9 7z",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  edit: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  shuffle: "M3 7h4l9 10h5m-3-3 3 3-3 3M3 17h4l9-10h5m-3-3 3 3-3 3",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  records: "M8 4h8v6a4 4 0 0 1-8 0zm0 2H4c0 3 1 5 4 5m8-5h4c0 3-1 5-4 5m-4 3v6m-4 0h8",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  display: "M3 5h18v12H3zm5 16h8m-4-4v4",
  book: "M12 6c-2-2-5-2-8-2v14c3 0 6 0 8 2 2-2 5-2 8-2V4c-3 0-6 0-8 2zm0 0v14",
  star: "m12 3 2.7 6 6.3.6-4.8 4.3 1.4 6.4-5.6-3.3-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zm5.5 5a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0",
  picture: "M3 5h18v14H3zm0 11 5-5 5 5 3-3 5 5M16 9h.01",
  turn: "M20 4v5h-5m4.4 0A8 8 0 1 0 20 13",
  close: "M6 6l12 12M18 6 6 18",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
