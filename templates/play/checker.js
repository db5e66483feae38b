// The stand-alone page. casino/play/checker.py joins this and what it imports into one script.

import { written } from "./kit/notation.js";
import { checkReceipt } from "./fairness/receipt/check.js";
import { Flaw, LOG_KEY, WITNESS_KEY, isUnsupported, readKey } from "./fairness/receipt/notes.js";
import { receiptReport } from "./fairness/receipt/report.js";
import { h, part, render } from "./ui/dom.js";
import { t } from "./words.js";

/** @import { Verdict } from "./fairness/receipt/check.js" */

/** @typedef {Verdict & Record<"file", File> & Record<"receipt", Api.DealReceipt | null>} Checked */

const MOST_BYTES = 16 * 1024 * 1024;
/** @type {Record<string, number>} */
const DECIMALS = JSON.parse(part("decimals").textContent);

const [form] = document.forms;
const verdict = part("verdict");
let latest = 0;
/** @type {{ file: File, content: Promise<Api.DealReceipt | null> }[]} */
let chosen = [];

form.oninput = form.onsubmit = check;

/** @param {Event} event */
async function check(event) {
  event.preventDefault();
  const asked = ++latest;
  render(verdict);
  takeFiles();
  const found = await findings().catch((error) => {
    if (!(error instanceof Flaw) && !isUnsupported(error)) throw error;
    return h(
      "p",
      { class: "bad" },
      error instanceof Flaw ? error.message : t("receipt.cannot_check"),
    );
  });
  if (asked === latest) render(verdict, found);
}

/** @param {string} name */
function input(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** Empties the chooser, since a browser says nothing when the file that it holds is chosen again. */
function takeFiles() {
  const files = [...(input("files").files ?? [])];
  if (files.length) chosen = files.map((file) => ({ file, content: parsed(file) }));
  input("files").value = "";
}

async function findings() {
  if (!isSecureContext) throw new Flaw(t("receipt.cannot_check"));
  /** @param {string} name */
  const words = (name) => input(name).value.split(/\s+/).filter(Boolean);
  const [key] = await Promise.all(words("key").map(publicKey));
  const accepted = await Promise.all(words("accepted").map(publicKey));
  const witnesses = await Promise.all(words("witnesses").map(witnessKey));

  const checked = [];
  for (const { file, content } of chosen) {
    const receipt = await content;
    checked.push({
      file,
      receipt,
      ...(await checkReceipt(receipt, { key, accepted, witnesses, money })),
    });
  }
  return [forks(checked), checked.map((one) => section(one, key))];
}

/**
 * @param {Checked} checked
 * @param {string} [trustedKey]
 */
function section({ file, receipt, ...result }, trustedKey) {
  if (!trustedKey && result.checkpoint) {
    result.unproved.unshift(t("checker.unknown_maker", { key: result.keys.at(-1) }));
  }
  return h(
    "section",
    {},
    h("h2", {}, file.name),
    receipt &&
      !result.faults.length &&
      h(
        "p",
        { class: "quiet" },
        t("checker.whose", { deal: receipt.deal, player: receipt.player }),
      ),
    receiptReport(result, trustedKey ? undefined : t("checker.own_key")),
  );
}

/**
 * Two proofs from one log that give the same leaves different hashes show two histories.
 * @param {Checked[]} checked
 */
function forks(checked) {
  const sound = checked.filter((one) => !one.faults.length);
  /**
   * @param {Checked} one
   * @param {Checked} other
   */
  const differ = (one, other) =>
    one.checkpoint?.origin === other.checkpoint?.origin &&
    one.keys.some((key) => other.keys.includes(key)) &&
    [...one.subtrees].some(([range, hash]) => (other.subtrees.get(range) ?? hash) !== hash);
  const pairs = sound.flatMap((one, at) =>
    sound
      .slice(at + 1)
      .filter((other) => differ(one, other))
      .map((other) => [one, other]),
  );
  return pairs
    .slice(0, 1)
    .map(([one, other]) =>
      h(
        "section",
        {},
        h("h3", { class: "bad" }, t("checker.fork")),
        h("p", {}, t("checker.fork_proof", { one: one.file.name, other: other.file.name })),
      ),
    );
}

/**
 * @param {File} file
 * @returns {Promise<Api.DealReceipt | null>}
 */
async function parsed(file) {
  try {
    return file.size <= MOST_BYTES ? JSON.parse(await textOf(file)) : null;
  } catch {
    return null;
  }
}

/**
 * Unlike `file.text()`, it heeds the byte order mark of UTF-16.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve) => (reader.onloadend = () => resolve(String(reader.result))));
}

/** @param {string} text */
async function witnessKey(text) {
  const key = await readKey(text, WITNESS_KEY);
  if (!key) throw new Flaw(t("checker.bad_witness_key"));
  return key;
}

/** @param {string} text */
async function publicKey(text) {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  const key = await readKey(text, LOG_KEY);
  if (!key) throw new Flaw(t("checker.bad_key"));
  return key.publicKey;
}

/**
 * @param {number} amount
 * @param {string} currency
 */
function money(amount, currency) {
  const places = DECIMALS[currency];
  if (places === undefined) return t("checker.minor_units", { amount, currency });
  return written(amount, currency, places);
}
