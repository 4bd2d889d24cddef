// Each family is played and a photo is read, in Firefox and in WebKit, on the static site and so on the real WebAssembly engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { findProgram, startSite } from "../browser/hosts.js";
import { photoFixture } from "../browser/photo.js";
import { BROWSERS, eventually } from "./drivers.js";

const CLICK = `const named = (button) => (button.getAttribute("aria-label") ?? button.textContent).trim() === arguments[0];
  const button = [...document.querySelectorAll("button")].find(named);
  if (!button || button.disabled) throw new Error("no button to press: " + arguments[0]);
  button.click();`;
const TEXT = "return document.querySelector(arguments[0])?.textContent ?? '';";
const COLOURS = `const colours = new Set();
  for (const canvas of document.querySelectorAll(".hero canvas, canvas.hero")) {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (const pixel of new Uint32Array(data.buffer)) colours.add(pixel);
  }
  return colours.size;`;
const CHOOSE_PHOTO = `const transfer = new DataTransfer();
  transfer.items.add(new File([new Uint8Array(arguments[0])], "photo.jpg", { type: "image/jpeg" }));
  const input = document.querySelector(".photo-entry input");
  input.files = transfer.files;
  input.dispatchEvent(new Event("change"));`;

/** Each family's tab, and what a hint there says. */
const GAMES = [
  ["8-puzzle", /Best move: \d/],
  ["Huarong Dao", /Best move: /],
  ["Maze", /Best move: /],
];

for (const [name, { program, start }] of Object.entries(BROWSERS)) {
  // In CI a missing browser is a failure.
  const skip = !findProgram(program) && !process.env.CI && `${program} is not installed`;
  test(`each family is played and a photo is read in ${name}`, { skip }, async (context) => {
    const site = await startSite();
    context.after(site.stop);
    const browser = await start();
    context.after(browser.stop);
    const click = (label) => eventually(() => browser.run(CLICK, [label]));
    const shows = (selector, expected) =>
      eventually(async () => assert.match(await browser.run(TEXT, [selector]), expected));

    await browser.visit(site.url);
    for (const [tab, hint] of GAMES) {
      await click(tab);
      await shows("nav [aria-current]", new RegExp(tab));
      await click("Hint");
      await shows(".status [role=status]", hint);
      await click("Machine");
      await click("Step forward");
      await shows("main", /Next: move 2 of/);
    }
    assert.ok((await browser.run(COLOURS, [])) > 2, "the maze has walls, floor and a player");
    await click("Solve mine");
    await browser.run(CHOOSE_PHOTO, [[...photoFixture("tiles-exif-turned.jpg")]]);
    await shows(".reading svg", /^42781365$/);
    assert.equal(await browser.run(TEXT, ["body > [role=alert]"]), "");
  });
}
