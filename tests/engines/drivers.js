// Drives the system's Firefox and WebKit, which Playwright cannot: it needs its own patched builds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Tries again until `attempt` does not throw. The limit only keeps a fault from hanging the run. */
export async function eventually(attempt) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** Starts a program with a home of its own. The result ends it, with its children. */
function launch(program, args, home, variables) {
  const env = { PATH: process.env.PATH, HOME: home, LANG: "en_GB.UTF-8", ...variables };
  const child = spawn(program, args, { env, stdio: "ignore", detached: true });
  const ended = once(child, "close");
  return async () => {
    process.kill(-child.pid, "SIGTERM");
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}

const newHome = () => mkdtempSync(join(tmpdir(), "huarong-browser-"));

/** Marionette's packets: a length in bytes, a colon, and that much JSON. */
async function* packets(socket) {
  let held = Buffer.alloc(0);
  for await (const chunk of socket) {
    held = Buffer.concat([held, chunk]);
    while (held.includes(":")) {
      const start = held.indexOf(":") + 1;
      const end = start + Number(held.subarray(0, start - 1));
      if (held.length < end) break;
      yield JSON.parse(held.subarray(start, end));
      held = held.subarray(end);
    }
  }
}

/** Debian has no geckodriver, so this speaks Firefox's own protocol, Marionette. */
async function firefox() {
  const home = newHome();
  writeFileSync(join(home, "user.js"), 'user_pref("marionette.port", 0);');
  const end = launch("firefox-esr", ["--headless", "--marionette", "--profile", home], home);
  const socket = await eventually(() =>
    connect(Number(readFileSync(join(home, "MarionetteActivePort"), "utf8")), "127.0.0.1"),
  );
  const replies = packets(socket);
  await replies.next();
  async function send(command, parameters) {
    const packet = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(packet)}:${packet}`);
    const [, , error, result] = (await replies.next()).value;
    if (error) throw new Error(error.message);
    return result?.value;
  }
  await send("NewSession", {});
  return {
    visit: (url) => send("Navigate", { url }),
    run: (script, args) => send("ExecuteScript", { script, args }),
    async stop() {
      socket.destroy();
      await end();
    },
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function webkit() {
  const port = await freePort();
  const end = launch("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], newHome(), {
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  async function send(path, body) {
    const address = `http://127.0.0.1:${port}/session${path}`;
    const response = await fetch(address, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  }
  const { sessionId } = await eventually(() => send("", { capabilities: {} }));
  return {
    visit: (url) => send(`/${sessionId}/url`, { url }),
    run: (script, args) => send(`/${sessionId}/execute/sync`, { script, args }),
    stop: end,
  };
}

/** Each browser: the program that it needs, and how to start it. */
export const BROWSERS = {
  Firefox: { program: "firefox-esr", start: firefox },
  WebKit: { program: "WebKitWebDriver", start: webkit },
};
