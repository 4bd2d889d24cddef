// The page's one engine, which speaks its language and tells it when the connection is lost.

import { createEngine } from "../engine/client.js";
import { send } from "../engine/transport.js";
import { language } from "./language.js";
import { update } from "./store.js";

export const { request } = createEngine({ send, language, onConnection: (online) => update({ online }) });
