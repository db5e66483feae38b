// The stand-alone page. casino/play/checker.py joins this and what it imports into one script.

import { checkReceipt } from "./fairness/receipt/check.js";
import { Flaw, LOG_KEY, WITNESS_KEY, readKey } from "./fairness/receipt/notes.js";
import { CANNOT_CHECK, receiptReport } from "./fairness/receipt/report.js";
import { h, render } from "./ui/dom.js";

const MOST_BYTES = 16 * 1024 * 1024;
const DECIMALS = JSON.parse(document.getElementById("decimals").textContent);

const form = document.querySelector("form");
const verdict = document.getElementById("verdict");
let latest = 0;

form.oninput = form.onsubmit = async (event) => {
  event.preventDefault();
  const asked = ++latest;
  const found = await findings().catch((error) => {
    if (!(error instanceof Flaw) && error.name !== "NotSupportedError") throw error;
    return h("p", { class: "bad" }, error instanceof Flaw ? error.message : CANNOT_CHECK);
  });
  if (asked === latest) render(verdict, found);
};

async function findings() {
  if (!isSecureContext) throw new Flaw(CANNOT_CHECK);
  const words = (name) => form.elements[name].value.split(/\s+/).filter(Boolean);
  const [key] = await Promise.all(words("key").map(publicKey));
  const accepted = await Promise.all(words("accepted").map(publicKey));
  const witnesses = await Promise.all(words("witnesses").map((one) => readKey(one, WITNESS_KEY)));
  if (witnesses.includes(null)) throw new Flaw("A witness's key reads name+id+base64.");

  const checked = [];
  for (const file of form.elements.files.files) {
    const receipt = await parsed(file);
    checked.push({
      file,
      receipt,
      ...(await checkReceipt(receipt, { key, accepted, witnesses, money })),
    });
  }
  return [forks(checked), checked.map((one) => section(one, key))];
}

function section({ file, receipt, ...result }, trustedKey) {
  if (!trustedKey && result.keys) {
    result.unproved.unshift(
      `That the house made it: anybody can make a key. This one is ${result.keys.at(-1)}. ` +
        "Get the house's key from somewhere that you trust, and enter it above.",
    );
  }
  return h(
    "section",
    {},
    h("h2", {}, file.name),
    !result.faults.length &&
      h("p", { class: "quiet" }, `Deal ${receipt.deal}, player ${receipt.player}`),
    receiptReport(result, trustedKey ? undefined : "The receipt checks out with its own key"),
  );
}

/** Two proofs from one log that give the same leaves different hashes show two histories. */
function forks(checked) {
  const sound = checked.filter((one) => !one.faults.length);
  const differ = (one, other) =>
    one.checkpoint.origin === other.checkpoint.origin &&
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
        h("h3", { class: "bad" }, "The house has signed two different histories"),
        h(
          "p",
          {},
          `${one.file.name} and ${other.file.name} cannot both be true. Together they prove it.`,
        ),
      ),
    );
}

async function parsed(file) {
  try {
    return file.size <= MOST_BYTES && JSON.parse(await file.text());
  } catch {
    return null;
  }
}

async function publicKey(text) {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  const key = await readKey(text, LOG_KEY);
  if (!key) throw new Flaw("The house's key has 64 hexadecimal digits, or reads name+id+base64.");
  return key.publicKey;
}

function money(amount, currency) {
  const places = DECIMALS[currency];
  if (places === undefined) return `${amount} minor units of ${currency}`;
  const digits = String(amount).padStart(places + 1, "0");
  return `${places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits} ${currency}`;
}
