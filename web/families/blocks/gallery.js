// The level gallery, which is also where a fresh layout or one's own begins.

import { h } from "../../shell/dom.js";
import { showError } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { startGame } from "../../shell/session.js";
import { gameModeButtons } from "../../views/campaign.js";
import { button, field, openDialog } from "../../views/controls.js";
import { appearanceOf, picture } from "./drawing.js";
import {
  bestAt,
  distanceIn,
  generate,
  levelOf,
  loadLevels,
  MAX_DISTANCE,
  setupFromLevel,
  wasHelpedAt,
} from "./levels.js";

/** @import { Level } from "../../engine/types.js" */
/** @import { Session } from "../../shell/types.js" */
/** @import { BlocksInspection } from "./engine.js" */

const TIERS = ["easy", "medium", "hard", "master", "trap"];

/** @param {Level} level */
const tierOf = ({ par }) => (par === null ? "trap" : TIERS[[40, 70, 95].filter((min) => par >= min).length]);

/**
 * @param {Level} level
 * @param {boolean} isCurrent
 * @param {() => void} close
 */
function card(level, isCurrent, close) {
  const appearance = appearanceOf(level);
  const best = bestAt(level);
  const isHelped = best === null && wasHelpedAt(level);
  const onclick = () => {
    close();
    startGame(setupFromLevel(level));
  };
  const content = [
    h("span", { class: "picture", "aria-hidden": true }, picture(appearance, appearance.start)),
    h("strong", {}, level.name),
    level.other_name && h("small", {}, level.other_name),
    h(
      "span",
      { class: "par" },
      level.par === null ? t("blocks.no-par") : t("blocks.par-moves", { count: level.par }),
    ),
    best !== null && h("span", { class: "best" }, t("blocks.best", { count: best })),
    best !== null && h("span", { class: "seal", "aria-hidden": true }, best === level.par ? "妙" : "成"),
    isHelped && h("span", { class: "helped" }, t("blocks.cleared-with-help")),
    isHelped && h("span", { class: "seal helped", "aria-hidden": true }, "助"),
    level.note && h("small", {}, level.note),
  ];
  return h("li", {}, h("button", { type: "button", onclick, "aria-current": isCurrent || null }, content));
}

/**
 * @param {Session<BlocksInspection>} session
 * @param {() => void} close
 */
function generatorForm(session, close) {
  const value = distanceIn(session.game.category) || 30;
  const distance = h("input", { type: "number", required: true, min: 1, max: MAX_DISTANCE, value });
  const make = h("button", { type: "submit" }, t("blocks.generate"));
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    Object.assign(make, { disabled: true, textContent: t("blocks.generating") });
    // Closing the gallery meanwhile gives it up.
    generate(distance.valueAsNumber)
      .then((setup) => (make.isConnected ? startGame(setup) : undefined), showError)
      .then(close);
  };
  const design = () => {
    close();
    session.family.edit(session, "start");
  };
  return h(
    "form",
    { class: "row entry", onsubmit },
    field(t("blocks.distance", { most: MAX_DISTANCE }), distance),
    make,
    button(t("blocks.design"), design, { icon: "edit" }),
  );
}

/**
 * @param {Session<BlocksInspection>} session
 * @param {boolean} [isAtLevel] Whether to open at the present level, and not at the other ways to play.
 */
export function openGallery(session, isAtLevel = false) {
  /** @param {Level[]} levels */
  const open = (levels) => {
    const current = levelOf(session.inspection, session.game.category);
    /** @type {(tier: string, close: () => void) => HTMLElement} */
    const tierSection = (tier, close) => {
      const cards = levels
        .filter((level) => tierOf(level) === tier)
        .map((level) => card(level, level === current, close));
      return h("section", {}, h("h3", {}, t(`blocks.tier-${tier}`)), h("ul", { class: "levels" }, cards));
    };
    const dialog = openDialog(
      t("blocks.levels"),
      (close) => [
        gameModeButtons(session, close),
        generatorForm(session, close),
        ...TIERS.map((tier) => tierSection(tier, close)),
      ],
      "gallery",
    );
    /** @type {HTMLElement | null} */
    const currentCard = dialog.querySelector("[aria-current]");
    currentCard?.focus({ preventScroll: true });
    if (isAtLevel) currentCard?.scrollIntoView({ block: "center" });
  };
  loadLevels().then(open, showError);
}
