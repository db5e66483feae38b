// Arriving from an operator's site, with a code in the address.

import { post } from "./http.js";
import { pageOperator } from "./operator.js";
import { session } from "./session.js";
import { deviceStorage, recall, tabStorage } from "./storage.js";

/**
 * Null unless the visitor was launched. It outlives the sign-in, for the way back.
 * @type {{ returnUrl?: string | null, currency?: string | null, problem?: string } | null}
 */
export let launch = recall("launch");

/** The code in the address, if any, which is taken out of it and out of the tab's history. */
export function takeLaunchCode() {
  const code = location.hash.match(/^#\/launch\/(.+)$/)?.[1];
  if (code) history.replaceState(null, "", "#/lobby");
  return code;
}

/**
 * Whoever was signed in here before is not afterwards, even if the code is refused.
 * @param {string} code
 * @param {(error: unknown) => string} explain
 */
export async function enterWith(code, explain) {
  try {
    const { token, table_id, return_url, currency } = await post("auth/launch", { code });
    if (table_id) history.replaceState(null, "", `#/tables/${table_id}`);
    tabStorage.clear();
    launch = { returnUrl: return_url, currency };
    deviceStorage.setItem(wayBackKey(), JSON.stringify(return_url));
    session.set({ token });
  } catch (error) {
    turnAway(explain(error));
  }
}

/**
 * Forgets the sign-in, and has the page say why.
 * @param {string} problem
 */
export function turnAway(problem) {
  launch = { returnUrl: likeliestWayBack(), problem };
  session.set(null);
}

/** For a visitor who signs in with a password after all. */
export function forgetLaunch() {
  launch = null;
  tabStorage.clear();
}

function wayBackKey() {
  return `way back ${pageOperator()}`;
}

/** A code that is refused brings none of its own. */
function likeliestWayBack() {
  const referrer = !document.referrer.startsWith(`${location.origin}/`) && document.referrer;
  return launch?.returnUrl || recall(wayBackKey(), deviceStorage) || referrer || null;
}

session.watch(() => launch && tabStorage.setItem("launch", JSON.stringify(launch)));
