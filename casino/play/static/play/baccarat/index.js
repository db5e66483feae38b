// Baccarat, as the shared pages know it.

export { activity, glimpse, help, shuffles, terms } from "./about.js";
export { narrate } from "./commentary.js";
export { dealCards, dealOutcome } from "./hands.js";
export { SECRET_COMES, checkShuffle } from "./shuffle.js";
export { mount } from "./table.js";
