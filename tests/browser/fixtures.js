// What every browser test gets: a host for its project's build, and `game`, the page as a player meets it.
// A test fails if the page logs an error or asks any other host for anything.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { bundle } from "../../scripts/bundle.js";
import { HOSTS, ROOT } from "./hosts.js";

export { expect };

/** A saved state with one game on the table. */
export function savedWith(puzzle, { id = "eight", settings, search, results = [], ...game } = {}) {
  return {
    format: "huarong",
    version: 1,
    settings: { language: "auto", theme: "auto", keysMove: "blank", colours: false, speed: 32, ...settings },
    active: id,
    games: {
      [id]: {
        puzzle,
        category: "3x3 custom",
        moves: [],
        cursor: game.moves?.length ?? 0,
        milliseconds: 0,
        counts: true,
        mode: "manual",
        search: { algorithm: "astar", heuristic: "", depth: null, watch: false, ...search },
        demo: null,
        ...game,
      },
    },
    results,
  };
}

/**
 * Where an element is on the screen. Playwright's `boundingBox` and its forced actions find an element in one step
 * and measure it in the next, so they fail if the page draws it anew in between. This then tries again.
 */
export async function boxOf(locator) {
  let boxes;
  const measure = async () => {
    boxes = await locator.evaluateAll((all) =>
      all.map((element) => element.getBoundingClientRect().toJSON()),
    );
    return boxes.filter(({ width, height }) => width > 0 || height > 0);
  };
  await expect.poll(measure, `${locator} is drawn`).toHaveLength(1);
  return boxes[0];
}

/** The point in the middle of an element, for the mouse. */
export async function middleOf(locator) {
  const { x, y, width, height } = await boxOf(locator);
  return [x + width / 2, y + height / 2];
}

export class Game {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.board = page.locator(".hero");
    this.status = page.locator(".status [role=status]");
    this.moves = page.locator(".counters .moves dd");
    this.dialog = page.getByRole("dialog");
    this.win = page.locator(".win");
    this.uploads = 0;
  }

  /** Visits the page: as a newcomer, or with `puzzle` on the table. See `savedWith` for the options. */
  async open(puzzle, options) {
    if (puzzle) await this.store(JSON.stringify(savedWith(puzzle, options)));
    await this.page.goto(this.url);
    await expect(this.board).toBeVisible();
  }

  /**
   * Call this before `open` in a test that adds a route later. A loaded page starts to be intercepted a moment after
   * its first route is added, so a request that follows at once could slip past.
   */
  async intercept() {
    await this.page.route("**/engine", (route) => route.fallback());
  }

  /** Holds back the requests that `matches` picks, and gives the function that lets them go. */
  async hold(matches) {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await this.page.route("**/engine", async (route) => {
      if (matches(route.request().postDataJSON())) await released;
      // The page may have given the request up.
      await route.fallback().catch(() => {});
    });
    return release;
  }

  /** Puts `text` in the browser's storage for the first visit. */
  async store(text) {
    await this.page.addInitScript((text) => {
      // A window's name outlives a reload. The event comes just before the page's own script runs.
      if (window.name || location.protocol === "about:") return;
      window.name = "visited";
      document.addEventListener("readystatechange", () => localStorage.setItem("huarong", text), {
        once: true,
      });
    }, text);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(name) {
    return this.page.getByLabel(name);
  }

  async click(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** Presses keys, given with spaces between them. L, U, R and D are the arrows. */
  async press(keys) {
    const arrows = { L: "ArrowLeft", U: "ArrowUp", R: "ArrowRight", D: "ArrowDown" };
    for (const key of keys.split(" ")) await this.page.keyboard.press(arrows[key] ?? key);
  }

  /** Drags from the middle of `target` by so many of its own widths and heights. */
  async drag(target, across, down) {
    const { x, y, width, height } = await boxOf(target);
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width * (0.5 + across), y + height * (0.5 + down), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Chooses a file through the button called `name`. */
  async upload(name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(name)]);
    // The browser reads a file on disk far faster than it can be sent one.
    const path = test.info().outputPath(String(this.uploads++), "chosen");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    await chooser.setFiles(path);
  }

  /** The bytes that the button called `name` offers to save. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }

  async shows(state) {
    await expect(this.board).toHaveAttribute("data-state", state);
  }

  async says(text) {
    await expect(this.status).toContainText(text);
  }

  /** Axe finds nothing serious, and nothing sticks out sideways. */
  async isAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page })
      .setLegacyMode()
      .options({ preload: false, resultTypes: ["violations"] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    const overflowing = await this.page.evaluate(() =>
      [...document.querySelectorAll("html, dialog")]
        .filter((element) => element.scrollWidth > element.clientWidth)
        .map((element) => element.tagName),
    );
    expect(overflowing).toEqual([]);
  }
}

/** Holds back every request to the engine. It runs in the page. */
function delayEngine(milliseconds) {
  // These are taken now, before a test's own clock replaces the timer.
  const { fetch, setTimeout } = window;
  const pause = () => new Promise((resolve) => setTimeout(resolve, milliseconds));
  window.fetch = (...request) => pause().then(() => fetch(...request));
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...message) {
    pause().then(() => postMessage.apply(this, message));
  };
}

/** The page's script and its style sheet, each with all that it imports. */
async function bundledFiles() {
  const file = async (path, contentType) => ({ body: await bundle(join(ROOT, "web", path)), contentType });
  return {
    "/main.js": await file("main.js", "text/javascript; charset=utf-8"),
    "/styles/all.css": await file("styles/all.css", "text/css; charset=utf-8"),
  };
}

/**
 * Gives the page these files in place of the server's, whose hundreds of requests would take most of a test's time.
 * A test that imports one of the page's modules would get a second copy of it, so that fails. Tag it `@modules`.
 */
async function useBundles(context, files) {
  await context.route(/(?<!too-old)\.(js|css)$/, (route) => {
    const file = files[new URL(route.request().url()).pathname];
    return file ? route.fulfill(file) : route.abort();
  });
}

export const test = base.extend({
  build: ["server", { option: true, scope: "worker" }],
  /** A pattern for the console errors that a test brings about on purpose. */
  expectedErrors: [null, { option: true }],

  host: [
    async ({ build }, use) => {
      const host = await HOSTS[build]();
      await use(host);
      await host.stop();
    },
    { scope: "worker" },
  ],

  bundles: [async ({ build }, use) => use(build === "server" && (await bundledFiles())), { scope: "worker" }],

  game: async ({ context, page, host, bundles, expectedErrors }, use, { tags }) => {
    const game = new Game(page, host.url);
    if (bundles && !tags.includes("@modules")) await useBundles(context, bundles);
    // A test that acts before the page has answered then fails every time, and not only on a busy machine.
    if (process.env.ENGINE_DELAY) await context.addInitScript(delayEngine, Number(process.env.ENGINE_DELAY));
    const faults = [];
    context.on("console", (message) => {
      if (message.type() === "error" && !expectedErrors?.test(message.text())) faults.push(message.text());
    });
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(game.url) && !/^(blob|data):/.test(url)) faults.push(`asked for ${url}`);
    });
    await use(game);
    expect(faults).toEqual([]);
  },
});
