// Random actions across tabs, links, the Lab and the campaign. After each, nothing that was made by hand has become
// unreachable, and no other tab's answers have changed. WALK_SEED and WALK_ACTIONS give other and longer walks.

import { blocks } from "./blocks.js";
import { expect, test } from "./fixtures.js";
import { randomNumbers } from "./random.js";
import { TEXTBOOK, tiles } from "./tiles.js";

const SEED = Number(process.env.WALK_SEED ?? 1);
const ACTIONS = Number(process.env.WALK_ACTIONS ?? 70);
const TABS = ["eight", "fifteen", "blocks", "cars", "maze", "graph"];

/** A different puzzle for each number, as an editor would hand it over. */
function handMade(number) {
  const gap = ".".repeat(number + 1);
  const wide = Math.min(number, 12);
  return [
    { tab: "maze", category: "1x1 custom", puzzle: { family: "maze", text: `S${gap}G` } },
    { tab: "graph", category: "graph", puzzle: { family: "graph", text: `S -> A ${number}\nA -> G 1` } },
    {
      tab: "blocks",
      category: "custom",
      puzzle: blocks(
        `A${".".repeat(wide)}./..${".".repeat(wide)}`,
        `..${".".repeat(wide)}/A${".".repeat(wide)}.`,
      ),
    },
  ][number % 3];
}

/** Runs in the page: does what a control would, and waits until nothing is left to do. */
async function act([name, value]) {
  const load = (path) => import(`./${path}.js`);
  const [{ state }, { enqueue }, session, runner] = await Promise.all(
    ["shell/store", "shell/jobs", "shell/session", "lab/runner"].map(load),
  );
  const inLab = async (change) => {
    runner.setOpen(true);
    await enqueue(() => {});
    change();
  };
  const actions = {
    wait: () => {},
    tab: () => session.openGame(value),
    make: () => session.startGame(value),
    level: async () =>
      session.startGame(
        (await load("shell/campaign")).levelSetup((await load("shell/levels")).LEVELS[value]),
      ),
    link: async () => {
      const { openShared, shareCode } = await load("shell/share");
      await openShared(await shareCode(value, []));
    },
    recent: () => enqueue(() => session.restoreRecent(Object.keys(state.saved.recent ?? {})[value] ?? "")),
    move: async () =>
      state.session.family.createBoard &&
      (await load("shell/manual")).play((choices) => choices[value % choices.length]),
    lesson: () => inLab(() => runner.change({ ...value, nodes: 50 })),
    conventions: () => inLab(() => runner.changeConventions(value)),
    leaveLab: () => runner.setOpen(false),
  };
  while (!state.session) await new Promise((resolve) => setTimeout(resolve, 10));
  await actions[name]();
  await enqueue(() => new Promise((resolve) => setTimeout(resolve)));
  const { COMMANDS } = await load("lab/state");
  const { isLabOpen } = await load("shell/mode");
  const { id, game } = state.session;
  const { games, recent = {} } = state.saved;
  return {
    id,
    // Everything that the answers on show depend on.
    shown: [
      game.puzzle,
      game.moves,
      game.search,
      isLabOpen() && Object.values(COMMANDS).map((command) => command()),
    ],
    reachable: [...Object.values(games), ...Object.values(recent).map((entry) => entry.game)].map(
      (each) => each.puzzle.text,
    ),
  };
}

test("no tab changes another, and nothing made by hand is lost @modules", async ({ game, page }) => {
  const below = randomNumbers(SEED);
  const pick = (items) => items[below(items.length)];
  await game.open(TEXTBOOK);
  const made = [TEXTBOOK.text];
  const lastShown = new Map();
  for (let count = 1; count <= ACTIONS; count++) {
    const tab = ["tab", pick(TABS)];
    const lesson = [
      "lesson",
      { depth: 1 + below(9), algorithm: pick(["bfs", "dfs", "astar"]), weight: 1 + below(3) },
    ];
    const [name, value] = pick([
      ...[tab, tab, tab, lesson, lesson],
      ["make", handMade(count)],
      ["level", below(40)],
      ["link", tiles(pick(["123456708", "123405786", "123045786"]), "ordered")],
      ["recent", below(3)],
      ["move", below(8)],
      ["conventions", { ties: pick(["fifo", "lifo", "name"]) }],
      ["leaveLab"],
      ...(count % 4 === 0 ? [["wait"]] : []),
    ]);
    await test.step(`${count}: ${name} ${JSON.stringify(value)}`, async () => {
      if (name === "wait") await page.reload();
      const now = await page.evaluate(act, [name, value]);
      if (name === "make" || name === "link") made.push((value.puzzle ?? value).text);
      expect(now.reachable).toEqual(expect.arrayContaining(made));
      if (["tab", "wait"].includes(name) && lastShown.has(now.id))
        expect(now.shown).toEqual(lastShown.get(now.id));
      lastShown.set(now.id, now.shown);
    });
  }
});
