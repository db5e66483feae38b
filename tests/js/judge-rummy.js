// Reads Rummy receipts as JSON, already opened, and writes what the checker makes of each.

import { json } from "node:stream/consumers";

import "../../casino/play/static/play/words/english.js";
import { Reading } from "../../casino/play/static/play/fairness/receipt/reading.js";
import { judgeRummy } from "../../casino/play/static/play/fairness/receipt/rummy.js";

const links = (shown) => shown.map(([version]) => ({ link: { version } }));
const events = (shown) => shown.map(([, fields]) => fields);
const money = (amount, currency) => `${(amount / 100).toFixed(2)} ${currency}`;

const verdicts = [];
for (const { deal, player, items, moves } of await json(process.stdin)) {
  const receipt = { deal, player, items: links(items), moves: links(moves) };
  const reading = new Reading(receipt, events(items), money, events(moves));
  await judgeRummy(reading);
  verdicts.push({ faults: reading.faults, unproved: reading.unproved });
}
console.log(JSON.stringify(verdicts));
