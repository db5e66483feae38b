// Deals Rummy, as the shared pages know it.

export { activity, glimpse, help, shuffles, standing, terms } from "./about.js";
export { narrate } from "./commentary.js";
export { dealCards, dealOutcome, ownPart } from "./results.js";
export { SECRET_COMES, checkShuffle } from "./shuffle.js";
export { mount } from "./table.js";
