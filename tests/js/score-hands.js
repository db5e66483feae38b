// Reads hands as JSON, and writes what the client's scorer makes of each, as `rummy/evaluate` would.

import { json } from "node:stream/consumers";

import "../../casino/play/static/play/words/english.js";
import { declarationFault, labelOf } from "../../casino/play/static/play/rummy/groups.js";
import { evaluate } from "../../casino/play/static/play/rummy/scorer.js";

function answer({ wild_rank, cards, groups: laid }) {
  const best = evaluate(cards ?? laid.flat(), wild_rank);
  const { groups, ungrouped } = laid ? { groups: laid, ungrouped: [] } : best;
  const reason = declarationFault(groups, wild_rank, ungrouped);
  const labels = groups.map((group) => labelOf(group, wild_rank));
  return { ...best, groups, ungrouped, labels, reason, valid: laid ? !reason : best.valid };
}

console.log(JSON.stringify((await json(process.stdin)).map(answer)));
