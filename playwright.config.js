// The tests run against the server. Those of what can differ run on the static site and the single file too.

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/hosts.js";

/** The worker, storage, links, downloads and the content policy. */
const STATIC = ["worker.spec.js", "storage.spec.js", "lab-report.spec.js", "other-browsers.spec.js"];
/** Searches on one thread with no tables on disk, which the site and the single file do alike. */
const WEBASSEMBLY = ["memory.spec.js", "limits.spec.js", "large.spec.js"];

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
    { name: "site", use: { build: "site" }, testMatch: [...STATIC, ...WEBASSEMBLY, "site.spec.js"] },
    { name: "file", use: { build: "file" }, testMatch: STATIC },
    // The server reads photos natively, and the other two with a module of their own.
    { name: "site-photo", use: { build: "site" }, testMatch: "photo.spec.js", grep: /@static/ },
    { name: "file-photo", use: { build: "file" }, testMatch: "photo.spec.js", grep: /last move/ },
    // Of these, only what uses the browser's database or the engine's newer answers can differ in the file.
    { name: "file-teaching", use: { build: "file" }, testMatch: "teaching.spec.js", grep: /@static/ },
  ],
});
