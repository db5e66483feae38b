// The server's clock, as this page knows it.

import { casino } from "./session.js";

export const setServerTime = casino.clock.set.bind(casino.clock);
export const msUntil = casino.clock.msUntil.bind(casino.clock);
