// Times the page in Chromium. First: cargo build --release && npm run site
// Usage: node benches/page.js [--profile debug] [--boards N] [--only-photos]

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { Game } from "../tests/browser/fixtures.js";
import { HOSTS, launchOptions, ROOT } from "../tests/browser/hosts.js";
import { CARS, photoFixture } from "../tests/browser/photo.js";
import { ENDLESS, HARDEST, tiles } from "../tests/browser/tiles.js";

const {
  profile,
  boards,
  "only-photos": onlyPhotos,
} = parseArgs({
  options: {
    profile: { type: "string", default: "release" },
    boards: { type: "string", default: "31" },
    "only-photos": { type: "boolean" },
  },
}).values;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (values) => `${Math.round(median(values))} (worst ${Math.round(Math.max(...values))})`;

/** Runs in the page before its own script, so that no figure includes a round trip to the browser. */
function addProbes() {
  window.press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  window.read = (selector) => document.querySelector(selector)?.textContent ?? "";
  window.until = (test) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!test()) return;
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });
  window.playable = until(() => document.querySelector(".hero .movable"));
}

/** Frames until each move is drawn, while a hint is being searched for. */
async function framesToMove() {
  const counts = [];
  for (let move = 0; move < 40; move++) {
    press("h");
    await new Promise((resolve) => setTimeout(resolve, 60 + Math.random() * 17));
    if (!document.querySelector("[data-tone=busy]")) throw new Error("no search is running");
    const board = document.querySelector(".hero");
    const before = board.dataset.state;
    let frames = 0;
    press(move % 2 ? "a" : "d");
    do {
      await new Promise(requestAnimationFrame);
      frames += 1;
    } while (board.dataset.state === before);
    counts.push(frames);
  }
  return counts;
}

/** Plays back and forth at 20 moves a second. Gives the frames until each move is drawn, and how many were lost. */
async function playFast(keys) {
  const MOVES = 100;
  const frames = [];
  const count = () => Number(read(".counters .moves dd"));
  for (let move = 1; move <= MOVES; move++) {
    const paced = new Promise((resolve) => setTimeout(resolve, 50));
    press(keys[move % 2]);
    (async () => {
      let waited = 0;
      for (; count() < move && waited < 600; waited++) await new Promise(requestAnimationFrame);
      frames.push(waited);
    })();
    await paced;
  }
  while (frames.length < MOVES) await new Promise(requestAnimationFrame);
  return { frames, lost: MOVES - count() };
}

/** A board that is one move from its goal, and that left and right will not solve. */
function nearlyOrdered(side) {
  const numbers = Array.from({ length: side * side }, (_, cell) => (cell + 1) % (side * side));
  const write = () =>
    numbers
      .map((number, cell) => `${number}${(cell + 1) % side ? " " : "/"}`)
      .join("")
      .slice(0, -1);
  const goal = write();
  [numbers[side * side - 1], numbers[side * side - 1 - side]] = [numbers[side * side - 1 - side], 0];
  return tiles(write(), goal);
}

/** A maze of 200x200 rooms, and the keys that go back into its start and out of it. */
function largeMaze() {
  const words = "maze new --size 200x200 --seed 1".split(" ");
  const text = execFileSync(join(ROOT, "target", profile, "huarong"), words, { encoding: "utf8" });
  return [{ family: "maze", text }, text.includes("S.") ? "ad" : "ws", { id: "maze" }];
}

const FAST_GAMES = {
  "4x4": [nearlyOrdered(4), "da"],
  "10x10": [nearlyOrdered(10), "da"],
  "200x200 maze": largeMaze(),
};

/** Milliseconds from a new random 4x4 appearing to its hint, which is asked for at once. */
async function timeHints(count) {
  const times = [];
  for (let index = 0; index < count; index++) {
    const old = document.querySelector(".hero");
    if (index === 0) document.querySelector("nav button:nth-child(2)").click();
    else press("n");
    const shown = await until(() => document.querySelector(".hero") !== old);
    press("h");
    times.push((await until(() => read(".status").startsWith("Best move"))) - shown);
  }
  return times;
}

/**
 * Milliseconds from choosing a 12-megapixel JPEG until `selector` shows. The JPEG is the given one, enlarged and with a
 * sensor's noise. With none given, it is the noise alone.
 */
async function timePhoto([base64, selector]) {
  const [width, height] = [4032, 3024];
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#a98";
  pen.fillRect(0, 0, width, height);
  if (base64) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    pen.drawImage(await createImageBitmap(new Blob([bytes])), (width - height) / 2, 0, height, height);
  }
  const pixels = pen.getImageData(0, 0, width, height);
  for (let sample = 0; sample < pixels.data.length; sample++)
    if (sample % 4 < 3) pixels.data[sample] += 16 * (Math.random() - 0.5);
  pen.putImageData(pixels, 0, 0);
  const transfer = new DataTransfer();
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
  transfer.items.add(new File([jpeg], "photo.jpg", { type: jpeg.type }));

  document.querySelector(".front-door .primary").click();
  const input = document.querySelector(".photo-entry input");
  const shown = until(() => document.querySelector(selector));
  const began = performance.now();
  input.files = transfer.files;
  input.dispatchEvent(new Event("change"));
  return (await shown) - began;
}

/** A PNG of a maze of 20x20 rooms. */
function printedMaze() {
  const path = join(ROOT, "target", "bench-maze.png");
  const words = ["maze", "new", "--size", "20x20", "--seed", "1", "--output", path];
  execFileSync(join(ROOT, "target", profile, "huarong"), words, { stdio: "ignore" });
  return readFileSync(path);
}

const PHOTOS = {
  "photo of tiles, ms": [photoFixture("tiles-exif-turned.jpg").toString("base64"), ".reading"],
  "photo of cars, ms": [CARS.toString("base64"), ".reading"],
  "photo of a maze, ms": [printedMaze().toString("base64"), ".maze.photo"],
  "photo of nothing, ms": [null, ".handle"],
};

const browser = await chromium.launch(launchOptions());

/** Measures something in a browser profile that has never seen the page. */
async function visit(url, measure, ...saved) {
  const page = await browser.newPage({ locale: "en" });
  await page.addInitScript(addProbes);
  await new Game(page, url).open(...saved);
  const result = await measure(page);
  await page.close();
  return result;
}

async function measurePlay(url) {
  const openings = [];
  while (openings.length < 5) openings.push(await visit(url, (page) => page.evaluate(() => playable)));
  const [first, ...rest] = await visit(url, (page) => page.evaluate(timeHints, Number(boards) + 1));
  const figures = {
    "playable, ms": spread(openings),
    "first 4x4, ms": Math.round(first),
    "later 4x4, ms": spread(rest),
    "frames to a move": spread(await visit(url, (page) => page.evaluate(framesToMove), HARDEST, ENDLESS)),
  };
  for (const [name, [puzzle, keys, options]] of Object.entries(FAST_GAMES)) {
    const { frames, lost } = await visit(url, (page) => page.evaluate(playFast, keys), puzzle, options);
    figures[`${name}, frames`] = `${spread(frames)}, lost ${lost}`;
  }
  return figures;
}

/** Each is a first use, so it includes fetching and compiling the recogniser. */
async function measurePhotos(url) {
  const figures = {};
  for (const [name, photo] of Object.entries(PHOTOS)) {
    const times = [];
    while (times.length < 3) times.push(await visit(url, (page) => page.evaluate(timePhoto, photo)));
    figures[name] = spread(times);
  }
  return figures;
}

const figures = {};
for (const [build, start] of Object.entries(HOSTS)) {
  const { url, stop } = await start({ profile });
  try {
    figures[build] = { ...(!onlyPhotos && (await measurePlay(url))), ...(await measurePhotos(url)) };
  } finally {
    await stop();
  }
}
await browser.close();

const gzipped = (...path) => gzipSync(readFileSync(join(ROOT, "dist", ...path))).length / 1000;
const siteFiles = readdirSync(join(ROOT, "dist", "site"));
const recogniser = siteFiles.find((name) => name.startsWith("recogniser-"));
const firstVisit = siteFiles.filter((name) => name !== recogniser);
figures.site["gzip, kB"] = Math.round(firstVisit.reduce((sum, name) => sum + gzipped("site", name), 0));
figures.site["recogniser, kB"] = Math.round(gzipped("site", recogniser));
figures.file["gzip, kB"] = Math.round(gzipped("huarong.html"));
console.table(figures);
