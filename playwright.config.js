// The same tests run against the server, the static site and the single file. Those named *.server.spec.js
// test what cannot differ between the builds, and run once.

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/hosts.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "dot",
  // Nothing is timed: these only keep a fault from hanging the run on a slow machine.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1180, height: 760 },
    locale: "en-GB",
    reducedMotion: "reduce",
  },
  projects: [
    {
      name: "server",
      use: { build: "server" },
      testIgnore: ["site.spec.js", "worker.spec.js", "memory.spec.js"],
    },
    { name: "site", use: { build: "site" }, testIgnore: ["connection.spec.js", "*.server.spec.js"] },
    {
      name: "file",
      use: { build: "file" },
      testIgnore: ["connection.spec.js", "*.server.spec.js", "site.spec.js"],
    },
  ],
});
