// All that the shared pages know of each game.

import * as baccarat from "./baccarat/index.js";
import * as rummy from "./rummy/index.js";

export const GAMES = { baccarat, rummy };
