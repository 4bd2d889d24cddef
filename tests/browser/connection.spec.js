// The page and its server.

import { expect, test } from "./fixtures.js";
import { startServer } from "./hosts.js";
import { TEXTBOOK } from "./tiles.js";

test.use({ expectedErrors: /^Failed to load resource: net::/ });

test("a lost connection says so, and play goes on when the server is back", async ({ game }) => {
  let server = await startServer();
  try {
    game.url = server.url;
    await game.open(TEXTBOOK);
    await game.press("U");
    await expect(game.moves).toHaveText("1");
    await server.stop();
    await game.press("U L");
    await game.says("connection to huarong is lost");
    server = await startServer({ port: new URL(server.url).port });
    await game.says("Move 3: 2 right.");
  } finally {
    await server.stop();
  }
});
