// Messages to and from a page that has the client in a frame. docs/embedding.md lists them.

import { isInMatch, ownTables } from "./api/own-tables.js";
import { profile, refreshSeamlessBalance } from "./api/profile.js";
import { roundEnded, roundStarted } from "./api/rounds.js";
import { brand } from "./ui/brand.js";
import { h } from "./ui/dom.js";
import { t } from "./words.js";

export const isFramed = parent !== window;

/** Null until it is known to be listed. */
let parentOrigin =
  [
    location.ancestorOrigins?.[0],
    URL.canParse(document.referrer) && new URL(document.referrer).origin,
  ].find(isListed) || null;
let isReady = false;
let isPauseWanted = false;
/** @type {HTMLDialogElement | null} */
let cover = null;
/** @type {Map<string, number>} */
const toldBalances = new Map();

/** Call it whenever a page has been drawn. */
export function tellReady() {
  if (isReady) return;
  isReady = true;
  tell("ready");
  tellBalances();
}

export function askForCashier() {
  tell("cashier");
}

/**
 * Whether a `frame_origins` entry, which may have a * for a subdomain or the port, names it.
 * @param {string | Nothing} origin
 */
function isListed(origin) {
  if (!origin || !URL.canParse(origin)) return false;
  const { protocol, hostname, port } = new URL(origin);
  return brand.frame_origins.some((entry) => {
    const bare = entry.replace("*.", "").replace(":*", "");
    if (!URL.canParse(bare)) return false;
    const listed = new URL(bare);
    const isHost = entry.includes("*.")
      ? hostname.endsWith(`.${listed.hostname}`)
      : hostname === listed.hostname;
    return protocol === listed.protocol && isHost && (entry.endsWith(":*") || port === listed.port);
  });
}

/**
 * The browser delivers a message only if the parent has the origin that it is addressed to.
 * @param {string} type
 * @param {object} [details]
 */
function tell(type, details) {
  if (!isFramed) return;
  const exact = brand.frame_origins.filter((entry) => !entry.includes("*"));
  for (const target of parentOrigin ? [parentOrigin] : exact)
    parent.postMessage({ type: `casino:${type}`, ...details }, target);
}

function tellBalances() {
  if (!profile.value) toldBalances.clear();
  for (const { currency, balance } of (isReady && profile.value?.wallets) || []) {
    if (toldBalances.get(currency) !== balance) tell("balance", { currency, balance });
    toldBalances.set(currency, balance);
  }
}

/**
 * A table may know of its round a moment before its page counts as drawn.
 * @param {string} type
 * @param {object | null} round
 */
function tellRound(type, round) {
  tellReady();
  tell(type, { ...round });
}

/** A match's clock would run on, so a pause waits for its end. */
function pauseOrResume() {
  const shouldPause = isPauseWanted && !isInMatch();
  if (shouldPause === Boolean(cover)) return;
  cover?.remove();
  cover = shouldPause ? covering() : null;
  tell(shouldPause ? "paused" : "resumed");
}

function covering() {
  const dialog = h(
    "dialog",
    { "aria-label": t("embedding.paused") },
    h("h2", {}, t("embedding.paused")),
    h("p", {}, t("embedding.paused_why")),
  );
  document.body.append(dialog);
  dialog.showModal();
  // Escape can close any dialog.
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  return dialog;
}

/** @param {MessageEvent} message */
function hear({ source, origin, data }) {
  if (source !== parent || !isListed(origin)) return;
  parentOrigin = origin;
  if (data?.type === "casino:hello" && isReady) {
    toldBalances.clear();
    tell("ready");
    tellBalances();
  } else if (data?.type === "casino:pause" || data?.type === "casino:resume") {
    isPauseWanted = data.type === "casino:pause";
    pauseOrResume();
    if (!isPauseWanted) refreshSeamlessBalance();
  }
}

if (isFramed) {
  addEventListener("message", hear);
  profile.watch(tellBalances);
  ownTables.watch(pauseOrResume);
  roundStarted.watch((round) => tellRound("round_started", round));
  roundEnded.watch((round) => tellRound("round_ended", round));
}
