// Giving a puzzle or a replay to someone, and opening theirs.

import { h, refresh } from "../shell/dom.js";
import { download } from "../shell/download.js";
import { request } from "../shell/engine.js";
import { errorMessage } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { isLabOpen, savedLab } from "../shell/mode.js";
import { isLocal, openShared, shareCode, shareLink, withoutOwnWork } from "../shell/share.js";
import { state } from "../shell/store.js";
import { button, field, openDialog } from "./controls.js";
import { openPrint } from "./print.js";

/** The codes take a moment to make, in which a second click may come. */
let isOpening = false;

export async function openShare() {
  if (isOpening || document.querySelector("dialog[open]")) return;
  isOpening = true;
  try {
    await showShare();
  } finally {
    isOpening = false;
  }
}

async function showShare() {
  if (!state.session) return;
  const { session } = state;
  const { game, shown } = session;
  const [puzzle, replay] = await Promise.all([shareCode(game.puzzle, []), shareCode(game.puzzle, shown)]);
  const { conventions, lesson } = savedLab() ?? {};
  const lessonCode =
    isLabOpen() &&
    conventions &&
    lesson &&
    (await shareCode(game.puzzle, [], { ...withoutOwnWork(lesson), conventions }));
  let outcome = "";
  /** @param {string} text */
  const showOutcome = (text) => {
    outcome = text;
    refresh();
  };
  /** @type {(label: string, code: string) => HTMLElement} */
  const linkRow = (label, code) => {
    /** @type {HTMLInputElement} */
    const link = h("input", { readonly: true, value: shareLink(code), onfocus: () => link.select() });
    /** @param {string} text */
    const copy = async (text) => {
      try {
        await navigator.clipboard.writeText(text);
        showOutcome(t("share.copied"));
      } catch {
        link.focus();
        showOutcome(t("share.copy-by-hand"));
      }
    };
    return h(
      "div",
      { class: "row entry" },
      field(label, link),
      button(t("share.copy-link"), () => copy(link.value)),
      button(t("share.copy-code"), () => copy(code)),
    );
  };
  const demo = game.mode === "machine" ? game.demo : null;
  const animated = demo?.moves ?? shown;
  const saveAnimation = () =>
    request(game.puzzle, { kind: "animation", moves: animated.join(" ") }).then(
      (drawing) => download("huarong-animation.svg", new Blob([drawing], { type: "image/svg+xml" })),
      (error) => showOutcome(errorMessage(error)),
    );
  openDialog(t("share.title"), (close) => {
    const pasted = h("input", { required: true, autocomplete: "off", placeholder: "huarong.…" });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      openShared(pasted.value).then(close, (error) => showOutcome(errorMessage(error)));
    };
    return [
      lessonCode
        ? linkRow(t(lesson?.tab === "exercise" ? "exercise.share" : "labview.share-lesson"), lessonCode)
        : null,
      linkRow(t("share.puzzle"), puzzle),
      shown.length > 0 && linkRow(t("share.replay", { count: shown.length }), replay),
      isLocal(shareLink("")) && h("p", { class: "muted" }, t("share.local")),
      h(
        "form",
        { class: "row entry", onsubmit },
        field(t("share.paste"), pasted),
        h("button", { type: "submit", class: "primary" }, t("share.open")),
      ),
      h("p", { role: "alert" }, () => outcome),
      button(t("print.title"), () => {
        close();
        openPrint(session);
      }),
      animated.length > 0 &&
        button(t(demo ? "share.animate-solution" : "share.animate-replay"), saveAnimation),
    ];
  });
}
