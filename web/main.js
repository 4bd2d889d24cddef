// Starts the page: what was saved, then whatever the address shares.

import { mount } from "./app.js";
import { FAMILIES } from "./families/index.js";
import { labAction } from "./lab/player.js";
import { updateClock } from "./shell/clock.js";
import { updateCoach } from "./shell/coach.js";
import { registerFamilies } from "./shell/families.js";
import { markAnswerSeen } from "./shell/help.js";
import { listenForKeys } from "./shell/keys.js";
import { isLabOpen } from "./shell/mode.js";
import { openGame } from "./shell/session.js";
import { openAddress } from "./shell/share.js";
import { startAutosave } from "./shell/storage.js";
import { state, subscribe } from "./shell/store.js";
import { ignoreSecondTaps } from "./views/double-tap.js";

registerFamilies(FAMILIES);
startAutosave();
subscribe(updateClock);
mount();
ignoreSecondTaps();
// The Lab shows the answer to whatever is on the table.
subscribe(() => isLabOpen() && markAnswerSeen());
subscribe(updateCoach);
listenForKeys(labAction);
openGame(state.saved.active);
openAddress();
addEventListener("hashchange", openAddress);
