// The player's own stream, which keeps their wallets and their list of tables current.
//
// Its tickets are passed over. Each has a stream of its own, whose closing tells the server that
// the player has gone.

import { ApiError, LivePlayer } from "../kit/index.js";
import { isSeat, ownTables, readOwnTables } from "./own-tables.js";
import { setWallets } from "./profile.js";
import { casino, session } from "./session.js";

/**
 * `tableId` is that of the table that it shows, if any. Null while nobody is signed in.
 * @type {{ tableId: string | null } | null}
 */
let page = null;
/** @type {LivePlayer | null} */
let following = null;
/** @type {Api.Turn[] | null} */
let turns = null;
/** @type {Api.Wallet[] | null} */
let wallets = null;

/**
 * Call it as each page opens. The stream outlasts a page, if the next needs it too.
 * @param {string | null} tableId
 */
export function followPlayer(tableId) {
  page = { tableId };
  if (wallets && !tableId) setWallets(wallets);
  openOrClose();
}

/** A table's own stream says all there is of that table. A hidden tab catches up when it is shown. */
function openOrClose() {
  const sitsElsewhere = ownTables.value.some((one) => isSeat(one) && one.id !== page?.tableId);
  if (page && !document.hidden && (!page.tableId || sitsElsewhere)) {
    following ??= follow();
  } else {
    following?.close();
    [following, wallets] = [null, null];
  }
}

function follow() {
  const player = new LivePlayer(casino);
  player.watch(hear);
  player.open();
  return player;
}

/** @param {LivePlayer["value"]} news */
function hear(news) {
  // At a table the balance comes from that table's stream, and waits for its cards.
  const showsWallets = news.wallets !== wallets && !page?.tableId;
  // A wager has no turn. That it has ended shows only in the wallet.
  const mayHaveSettled = showsWallets && !ownTables.value.every(isSeat);
  const hasMoved = !turns || elsewhere(news.turns) !== elsewhere(turns);
  ({ turns, wallets } = news);
  if (showsWallets) setWallets(wallets);
  if (hasMoved || mayHaveSettled) readTables();
}

/** @param {Api.Turn[]} all */
function elsewhere(all) {
  return JSON.stringify(all.filter(({ table_id }) => table_id !== page?.tableId));
}

async function readTables() {
  try {
    await readOwnTables();
  } catch (error) {
    turns = null; // so that the next to come are read
    if (!(error instanceof ApiError && error.mayPass)) throw error;
  }
}

ownTables.watch(openOrClose);
document.addEventListener("visibilitychange", openOrClose);
session.watch(() => {
  [page, turns] = [null, null];
  openOrClose();
});
