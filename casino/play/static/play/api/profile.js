// The signed-in player.

import { Watched } from "../kit/index.js";
import { t } from "../words.js";
import { get } from "./http.js";
import { turnAway } from "./launch.js";
import { loadCurrencies } from "./money.js";
import { addressAt, pageOperator } from "./operator.js";
import { session } from "./session.js";

export const profile = new Watched(/** @type {Api.Profile | null} */ (null));

let latest = 0;
let streamed = 0;

export async function refreshProfile() {
  const [asked, heard] = [++latest, streamed];
  // Whoever watches the profile writes its balances at once, which takes the currencies.
  const [answer] = await Promise.all([get("me"), loadCurrencies()]);
  if (answer.operator !== pageOperator()) return leaveFor(answer.operator);
  const overtaken = asked !== latest && profile.value;
  const { wallets } = (heard !== streamed && profile.value) || answer;
  if (session.value && !overtaken) profile.set({ ...answer, wallets });
}

/**
 * Another operator's player is never shown on this page, whose parent would hear of their money.
 * Nothing that waits for their profile goes on.
 * @param {string} operator
 * @returns {Promise<never>}
 */
function leaveFor(operator) {
  if (parent === window) location.replace(addressAt(operator));
  else turnAway(t("launch.other_site"));
  return new Promise(() => {});
}

/** An operator does not tell us of a deposit, so its wallet is asked when the player comes back. */
export async function refreshSeamlessBalance() {
  if (profile.value?.is_seamless) await refreshProfile();
}

/**
 * From a stream, which is newer than any answer still on its way.
 * @param {Api.Wallet[]} wallets
 */
export function setWallets(wallets) {
  streamed++;
  if (profile.value) profile.set({ ...profile.value, wallets });
}

/**
 * @param {string} currency
 * @param {number | null} balance
 */
export function setBalance(currency, balance) {
  const wallet = walletIn(currency);
  if (!profile.value || balance === null || balance === wallet.balance) return;
  const others = profile.value.wallets.filter((one) => one !== wallet);
  const wallets = [...others, { ...wallet, balance }];
  wallets.sort((one, other) => one.currency.localeCompare(other.currency));
  setWallets(wallets);
}

/** @param {string | null | undefined} player */
export function isMe(player) {
  return player === profile.value?.id;
}

/**
 * @param {string} currency
 * @returns {Api.Wallet}
 */
export function walletIn(currency) {
  const wallet = profile.value?.wallets.find((one) => one.currency === currency);
  return wallet ?? { currency, balance: 0, in_play: 0, held: 0, owed: 0 };
}

session.watch(() => profile.set(null));
