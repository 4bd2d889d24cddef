// The whole page: the header, and under it the game, the Lab or a solution to follow.

import { frontDoor } from "./front-door.js";
import { labView } from "./lab/index.js";
import { setOpen as setLabOpen } from "./lab/runner.js";
import { effect, h, onChange, refresh, region } from "./shell/dom.js";
import { gameKinds } from "./shell/families.js";
import { enqueue } from "./shell/jobs.js";
import { language, t } from "./shell/language.js";
import { setMode } from "./shell/machine.js";
import { isFollowing, isLabOnly, isLabOpen, visibleMode } from "./shell/mode.js";
import { openEditor, openGame, openNewGame, reload, SHARED } from "./shell/session.js";
import { changeSettings, state, subscribe, update } from "./shell/store.js";
import { coachCard } from "./views/coach-card.js";
import { button, iconButton, segmented } from "./views/controls.js";
import { followView } from "./views/follow.js";
import { machinePanel } from "./views/machine-panel.js";
import { manualPanel } from "./views/manual-panel.js";
import { boardSection, gameStatus, levelBanner } from "./views/play-area.js";
import { openRecent } from "./views/recent.js";
import { openRecords } from "./views/records.js";
import { openSettings } from "./views/settings.js";
import { openShare } from "./views/share.js";

/** @import { Mode } from "./shell/mode.js" */
/** @import { Session } from "./shell/types.js" */

/** The clock shows seconds, and this keeps them from coming visibly late. */
const CLOCK_MILLISECONDS = 200;

function header() {
  /** @param {string} id */
  const tab = (id) => {
    const isOpen = () => state.saved.active === id;
    // A name may break between its words, but not at a hyphen.
    const words = t(`game.${id}`)
      .split(" ")
      .map((word) => h("span", {}, `${word} `));
    const element = button(words, () => openGame(id), { "aria-current": () => (isOpen() ? "page" : null) });
    // A link's tab is one too many for a phone, so the bar scrolls.
    const reveal = () => {
      const bar = element.closest("nav");
      bar?.scrollTo(element.offsetLeft + element.offsetWidth - bar.clientWidth, 0);
    };
    onChange(element, isOpen, (open) => open && requestAnimationFrame(reveal));
    return element;
  };
  const other = language() === "en" ? "zh" : "en";
  return h(
    "header",
    { class: () => (isFollowing() ? "following" : null) },
    h(
      "h1",
      {},
      h("span", { class: "seal", "aria-hidden": true }, "华"),
      h("span", { class: "name" }, t("app.name")),
    ),
    h(
      "nav",
      { "aria-label": t("app.games") },
      gameKinds().map(({ id }) => tab(id)),
      region(
        () => SHARED in state.saved.games,
        () => tab(SHARED),
      ),
    ),
    frontDoor(),
    h(
      "div",
      { class: "tools" },
      iconButton("records", t("records.title"), openRecords),
      iconButton("share", t("share.title"), openShare),
      iconButton("settings", t("settings.title"), openSettings),
      button(t("app.other-language"), () => changeSettings({ language: other }), {
        class: "bare",
        lang: other,
      }),
    ),
  );
}

/** @param {Session} session */
function startAndGoal(session) {
  /** @param {"start" | "goal"} part */
  const end = (part) =>
    h(
      "figure",
      { class: `end ${part}` },
      h(
        "figcaption",
        {},
        t(`board.${part}`),
        iconButton("edit", t(`action.edit-${part}`), () => openEditor(part)),
      ),
      h(
        "div",
        { class: "picture", onclick: () => openEditor(part) },
        session.family.thumbnail(session, session.inspection[part]),
      ),
    );
  return h("section", { class: "ends", "aria-label": t("board.ends") }, end("start"), end("goal"));
}

/** @param {Session} session */
function modeSwitch(session) {
  /** @type {[Mode, string][]} */
  const modes = [
    ["manual", t("mode.manual")],
    ["machine", t("mode.machine")],
    ["lab", t("mode.lab")],
  ];
  /** @param {Mode} mode */
  const choose = (mode) => {
    // In turn, since the choice is meant for a tab that may still be opening.
    enqueue(() => setLabOpen(mode === "lab"));
    if (mode !== "lab") setMode(mode);
  };
  return segmented(t("mode.title"), modes, () => visibleMode(session.game), choose);
}

/** @param {Session} session */
function panel(session) {
  return h(
    "section",
    { class: "panel", "aria-label": t("mode.title") },
    modeSwitch(session),
    region(
      () => session.game.mode,
      (mode) => (mode === "manual" ? manualPanel(session) : machinePanel(session)),
    ),
    h(
      "div",
      { class: "row foot" },
      button(t("action.new"), openNewGame, { icon: "shuffle", class: "primary" }),
      button(t("recent.title"), openRecent),
      button(t("action.restore"), restoreDisplay, { icon: "display" }),
    ),
  );
}

/** Raising this builds the page anew. */
let renderCount = 0;

/** Draws everything again from the game's state. */
async function restoreDisplay() {
  await reload();
  renderCount += 1;
  update({ notice: () => t("status.restored") });
}

/** On a phone, New game and Hint are far below the board and the goal, which a player needs to see first. */
function scrollBackToGame() {
  const top = document.querySelector("main.game")?.getBoundingClientRect().top ?? 0;
  if (top < 0) scrollBy(0, top);
}

export function mount() {
  const root = document.documentElement;
  /** @param {(session: Session) => HTMLElement | HTMLElement[]} view */
  const sessionRegion = (view) => region(() => state.session, view);
  const boards = () => [
    sessionRegion(startAndGoal),
    h(
      "div",
      { class: "play-area" },
      sessionRegion(levelBanner),
      sessionRegion(boardSection),
      sessionRegion(coachCard),
      gameStatus(),
    ),
    sessionRegion(panel),
  ];
  const lab = () =>
    sessionRegion((session) =>
      labView(session, isLabOnly() ? null : modeSwitch(session), startAndGoal(session)),
    );
  // Until there is a table, the usual status line says what is being waited for.
  const view = () => {
    if (isFollowing()) return "follow";
    return isLabOpen() && state.session ? "lab" : "game";
  };
  const views = { game: boards, lab, follow: () => sessionRegion(followView) };
  const page = () => [
    header(),
    h(
      "main",
      {
        class: view,
        "data-family": () => state.session?.family.name,
        "data-mode": () => state.session && visibleMode(state.session.game),
      },
      region(view, (name) => views[name]()),
    ),
  ];
  document.body.replaceChildren(region(() => `${language()} ${renderCount}`, page));
  effect(root, () => {
    root.dataset.theme = state.saved.settings.theme;
  });
  onChange(root, language, (chosen) => {
    root.lang = chosen === "zh" ? "zh-CN" : "en";
    if (state.session) reload();
  });
  const showGame = () => requestAnimationFrame(scrollBackToGame);
  onChange(root, () => state.session?.game, showGame);
  onChange(root, () => state.session?.game.coach === undefined, showGame);
  subscribe(refresh);
  setInterval(() => state.runningSince !== null && refresh(), CLOCK_MILLISECONDS);
}
