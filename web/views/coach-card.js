// What the coach is after, why, and on request the move.

import { coachedMove, isCoaching, setCoach, showCoachedMove } from "../shell/coach.js";
import { h, region } from "../shell/dom.js";
import { joinSentences, t } from "../shell/language.js";
import { state } from "../shell/store.js";
import { button, checkbox, iconButton } from "./controls.js";

/** @import { Session } from "../shell/types.js" */

/** @param {Session} session */
function card(session) {
  const { game, family } = session;
  const stage = () => (state.coaching?.game === game ? state.coaching.stage : undefined);
  /** @param {string} end */
  const milestone = (end) => h("div", { class: "picture" }, family.thumbnail(session, end));
  const isLessonBeginning = () => game.category === "lesson" && game.cursor === 0;
  const reasons = () =>
    isLessonBeginning() ? t("coach.lesson-begins") : joinSentences(...(stage()?.reasons ?? []));
  const move = () => {
    const next = coachedMove()?.next;
    if (!next) return "";
    // A beginner wonders why a tile should move that the aim does not name.
    const wanted = stage()?.targets.map(([piece]) => piece) ?? [];
    const movesOtherPiece = wanted.length > 0 && !wanted.includes(next.piece ?? "");
    return t(movesOtherPiece ? "coach.move-gap" : "coach.move", { move: next.text });
  };
  return h(
    "section",
    { class: "coach", "aria-label": t("coach.title") },
    // An aim that is about a few pieces is drawn on the board itself.
    region(() => (stage()?.targets.length === 0 ? stage()?.end : null), milestone),
    h(
      "div",
      { class: "advice", "aria-live": "polite" },
      h("h2", {}, () => stage()?.aim ?? t("coach.title")),
      h("p", {}, reasons),
      h("p", { class: "move" }, move),
    ),
    iconButton("close", t("coach.stop"), () => setCoach(undefined)),
    h(
      "div",
      { class: "row" },
      button(t("coach.show"), showCoachedMove, { icon: "hint", hidden: () => game.coach === "moves" }),
      checkbox(
        t("coach.always"),
        () => game.coach === "moves",
        (always) => setCoach(always ? "moves" : "aims"),
      ),
    ),
  );
}

/** @param {Session} session */
export const coachCard = (session) =>
  region(
    () => isCoaching(session),
    () => card(session),
  );
