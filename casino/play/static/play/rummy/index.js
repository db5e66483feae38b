// Deals Rummy, as the shared pages know it.

export { activity, glimpse, help, terms } from "./about.js";
export { narrate } from "./commentary.js";
export { dealCards, dealOutcome } from "./results.js";
export { SECRET_COMES, checkShuffle } from "./shuffle.js";
export { mount, movesMoney } from "./table.js";
