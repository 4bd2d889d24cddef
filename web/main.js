// Starts the page: what was saved, then whatever the address shares.

import { listenForKeys } from "./shell/keys.js";
import { openGame } from "./shell/session.js";
import { openAddress } from "./shell/share.js";
import { keepSaved } from "./shell/storage.js";
import { state } from "./shell/store.js";
import { mount } from "./views/app.js";

keepSaved();
mount();
listenForKeys();
openGame(state.saved.active);
openAddress();
addEventListener("hashchange", openAddress);
