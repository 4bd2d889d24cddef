// Random actions in each family. After each, every figure on the page is held against the command line.
// FIGURES_SEED and FIGURES_ACTIONS give other and longer games.

import { spawnSync } from "node:child_process";
import { CLASSIC, IN_TAB, SOLUTION } from "./blocks.js";
import { expect, test } from "./fixtures.js";
import { PROGRAM } from "./hosts.js";
import { maze, TAB } from "./maze.js";
import { randomNumbers } from "./random.js";
import { TEXTBOOK } from "./tiles.js";

const SEED = Number(process.env.FIGURES_SEED ?? 1);
const ACTIONS = Number(process.env.FIGURES_ACTIONS ?? 30);
const OPPOSITE = { L: "R", R: "L", U: "D", D: "U" };
const LOOPS = maze([".....#...", ".###.#.#.", ".#.....#.", ".#.###.#.", "...#....."], "0,0", "8,0");

/** `written` gives a caption in the command line's notation. */
const FAMILIES = {
  tiles: { puzzle: TEXTBOOK, flags: ["--goal", TEXTBOOK.goal], written: ({ path }) => OPPOSITE[path[0]] },
  blocks: {
    puzzle: CLASSIC,
    options: { ...IN_TAB, moves: SOLUTION.slice(0, 9) },
    flags: ["--goal", CLASSIC.goal],
    written: ({ piece, path }) => `${piece}:${path.join("")}`,
  },
  maze: {
    puzzle: LOOPS,
    options: TAB,
    flags: ["--from", LOOPS.from, "--to", LOOPS.to],
    written: ({ path }) => path.join(""),
  },
};

/** What `check --review` says of some moves. */
function reviewer({ puzzle, flags }) {
  const known = new Map();
  return (moves) => {
    const line = moves.join(" ");
    const args = ["--json", puzzle.family, "check", ...flags, "--review", "--moves", line];
    if (!known.has(line))
      known.set(line, JSON.parse(spawnSync(PROGRAM, args, { input: puzzle.text }).stdout));
    expect(known.get(line).error).toBeUndefined();
    return known.get(line);
  };
}

/** Waits until the page has nothing left to do, and gives the moves behind what it shows. */
const settled = (page) =>
  page.evaluate(async () => {
    const [{ state }, { enqueue }] = await Promise.all([
      import("./shell/store.js"),
      import("./shell/jobs.js"),
    ]);
    const isBusy = () =>
      !state.session || state.job || (state.session.game.mode === "machine" && !state.session.game.demo);
    do await enqueue(() => new Promise((resolve) => setTimeout(resolve)));
    while (isBusy());
    await enqueue(() => {});
    const { game, shown, position } = state.session;
    return { game, shown, choices: position.choices, hint: state.hint, hasWon: state.win !== null };
  });

/** Makes a gesture as a board does. The boards' own specs cover the pointer and the keys. */
const makeGesture = (page, index) =>
  page.evaluate(async (index) => {
    const { play } = await import("./shell/manual.js");
    play((choices) => choices[index]);
  }, index);

class Referee {
  constructor(game, family) {
    Object.assign(this, { game, page: game.page, family, review: reviewer(family) });
  }

  distanceAfter(moves) {
    return this.review(moves).distances.at(-1);
  }

  /** The moves that the best way adds: a first one that joins the last is free. */
  movesLeft({ shown, choices }) {
    const joined = choices
      .filter(({ amends }) => amends)
      .map(({ moves }) => [...shown.slice(0, -1), ...moves]);
    return Math.min(...[shown, ...joined].map((moves) => this.distanceAfter(moves)));
  }

  async checkManual(now) {
    const { shown, hint, hasWon } = now;
    const { length, distances } = this.review(shown);
    await expect(this.game.moves).toHaveText(String(length));
    if (hasWon) {
      await expect(this.game.win).toContainText(`${length} moves in`);
      const par = length === distances[0] ? "No one can do better" : `best possible is ${distances[0]}.`;
      await expect(this.game.win).toContainText(par);
    }
    if (!hint) return;
    await this.game.says(`Best move: ${hint.next.text}.`);
    expect(this.distanceAfter([...shown, this.family.written(hint.next)])).toBe(distances.at(-1) - 1);
    await this.game.says(new RegExp(`[Ee]xactly ${this.movesLeft(now)} moves? to go`));
  }

  async checkMachine(now) {
    const { moves, from, cursor, joining } = now.game.demo;
    const total = moves.length - from - (joining ? 1 : 0);
    expect(this.review(moves).status).toBe("solved");
    expect(this.distanceAfter(now.shown)).toBe(moves.length - cursor);
    if (cursor === from) expect(total).toBe(this.movesLeft(now));
    if (cursor === from && total > 0) await this.game.says(`reached in ${total} move`);
    const number = total - (moves.length - cursor);
    if (number > 0) await this.game.says(`Move ${number} of ${total}:`);
    if (number >= 0 && number < total)
      await expect(this.page.locator(".callout")).toContainText(`move ${number + 1} of ${total}`);
  }

  async checkReview({ shown }) {
    const { length, distances, mistakes } = this.review(shown);
    const wasted = mistakes.length > 0 ? `, and ${mistakes.length} of them` : " and wasted none";
    await expect(this.game.dialog).toContainText(new RegExp(`You made ${length} moves?${wasted}`));
    await expect(this.game.dialog).toContainText(`Optimum: ${distances[0]}`);
    await expect(this.game.dialog.locator(".mistake small")).toHaveText(mistakes.map(String));
  }

  async check() {
    const now = await settled(this.page);
    const movers = now.shown.filter((move) => move.includes(":")).map((move) => move[0]);
    expect(movers.join(""), "no piece is counted twice running").not.toMatch(/(.)\1/);
    await (now.game.mode === "manual" ? this.checkManual(now) : this.checkMachine(now));
    return now;
  }
}

/** What a player may do now, by name. The likelier are listed more than once. */
function actionsOn(referee, now, below) {
  const { game, page } = referee;
  const key = (name) => [name, () => game.press(name)];
  const reload = ["reload", () => page.reload()];
  const move = ["move", () => makeGesture(page, below(now.choices.length))];
  if (now.game.mode === "machine") return [...["R", "R", "R", "L", "End", "m", "m"].map(key), move, reload];
  const askForHint = async () => {
    await game.click("Moves left");
    await game.says("to go");
  };
  // Advice that outlives its position takes three actions to show, which chance alone seldom puts in a row.
  const askTwice = async () => {
    await askForHint();
    await game.press("z");
    await referee.check();
    await askForHint();
  };
  const review = async () => {
    await page.locator(".actions").getByRole("button", { name: "Review" }).click();
    await referee.checkReview(now);
    const canRetry = await game.button("Try again from here").isVisible();
    await game.dialog.getByRole("button", { name: canRetry && below(2) ? "Try again" : "Close" }).click();
    await expect(game.dialog).toHaveCount(0);
  };
  const hints = referee.distanceAfter(now.shown) > 0 ? Array(5).fill(["hint", askForHint]) : [];
  if (hints.length > 0 && now.shown.length > 0) hints.fill(["hint, undo, hint", askTwice], 2);
  const reviews = now.shown.length > 0 ? Array(2).fill(["review", review]) : [];
  return [...Array(6).fill(move), ...["z", "z", "y", "r", "m", "m"].map(key), ...hints, ...reviews, reload];
}

for (const [name, family] of Object.entries(FAMILIES)) {
  test(`every figure agrees with the command line, whatever is done: ${name} @modules`, async ({ game }) => {
    const below = randomNumbers(SEED);
    const referee = new Referee(game, family);
    await game.open(family.puzzle, family.options);
    let now = await referee.check();
    for (let count = 1; count <= ACTIONS; count++) {
      const actions = actionsOn(referee, now, below);
      const [action, act] = actions[below(actions.length)];
      await test.step(`${count}: ${action} after ${now.shown.join(" ")}`, async () => {
        await act();
        now = await referee.check();
      });
    }
  });
}
