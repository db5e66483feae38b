// The key and the note are the example of c2sp.org/signed-note.

import assert from "node:assert/strict";
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { test } from "node:test";

import "../../casino/play/static/play/words/english.js";

import {
  Flaw,
  LOG_KEY,
  WITNESS_KEY,
  readCheckpoint,
  readKey,
  readNote,
  readProof,
  signatureOn,
} from "../../casino/play/static/play/fairness/receipt/notes.js";

const KEY = "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k";
const TEXT = "This is an example message.\n";
const LINE =
  "— example.com/foo Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n";
const ROOT = Buffer.alloc(32, 7).toString("base64");

const isSigned = async (note) =>
  (await signatureOn(readNote(note), await readKey(KEY, LOG_KEY))) !== null;

test("the published note is signed, whoever else has signed it", async () => {
  assert.ok(await isSigned(`${TEXT}\n${LINE}`));
  assert.ok(await isSigned(`${TEXT}\n— stranger AAAAAAAA\n${LINE}`));
});

test("a changed text, name or signature is not signed", async () => {
  const forged = LINE.replace("srV1", "srV2");
  assert.ok(!(await isSigned(`${TEXT.replace("an", "no")}\n${LINE}`)));
  assert.ok(!(await isSigned(`${TEXT}\n${LINE.replace("foo", "bar")}`)));
  assert.ok(!(await isSigned(`${TEXT}\n${forged}`)));
  assert.ok(!(await isSigned(`${TEXT}\n${LINE}${forged}`)));
});

test("a key must fit its id and its type", async () => {
  for (const text of [
    KEY.replace("foo", "bar"),
    KEY.replace("530d", "530e"),
    KEY.slice(0, -1),
    "",
  ]) {
    assert.equal(await readKey(text, LOG_KEY), null);
  }
  assert.equal(await readKey(KEY, WITNESS_KEY), null);
});

test("a witness signs its time too, as in c2sp.org/tlog-cosignature", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const typed = Buffer.concat([
    Buffer.of(4),
    Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url"),
  ]);
  const id = createHash("sha256").update("witness\n").update(typed).digest().subarray(0, 4);
  const key = await readKey(
    `witness+${id.toString("hex")}+${typed.toString("base64")}`,
    WITNESS_KEY,
  );
  const signature = sign(null, Buffer.from(`cosignature/v1\ntime 256\n${TEXT}`), privateKey);
  const at = (time) =>
    readNote(
      `${TEXT}\n— witness ${Buffer.concat([id, Buffer.from(time, "hex"), signature]).toString("base64")}\n`,
    );
  assert.deepEqual(await signatureOn(at("0000000000000100"), key), { time: 256 });
  assert.equal(await signatureOn(at("0000000000000101"), key), null);
});

test("a note needs its gap, its last newline, and at most 100 signatures", () => {
  for (const note of [TEXT + LINE, `${TEXT}\n${LINE.trimEnd()}`, `${TEXT}\n${LINE.repeat(101)}`]) {
    assert.throws(() => readNote(note), Flaw);
  }
});

test("a proof gives its index, hashes and checkpoint, in plain numbers only", () => {
  const checkpoint = (size) => `log\n${size}\n${ROOT}\n\n${LINE}`;
  const proof = (index) => `c2sp.org/tlog-proof@v1\nindex ${index}\n${ROOT}\n\n${checkpoint(12)}`;
  const {
    index,
    hashes,
    checkpoint: { origin, size, root },
  } = readProof(proof(3));
  const sevens = new Uint8Array(32).fill(7);
  assert.deepEqual([index, hashes, origin, size, root], [3, [sevens], "log", 12, sevens]);
  for (const number of ["03", "-3", "3e1", "9007199254740993"]) {
    assert.throws(() => readProof(proof(number)), Flaw);
    assert.throws(() => readCheckpoint(checkpoint(number)), Flaw);
  }
});
