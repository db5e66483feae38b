import assert from "node:assert/strict";
import { test } from "node:test";

import "./page.js";
import { enterAsLastGuest } from "../../casino/play/static/play/api/demo.js";

test("a guest whom another tab has forgotten is not signed in with no password", async (t) => {
  globalThis.localStorage = { getItem: () => null };
  const fetch = t.mock.method(globalThis, "fetch", async () => new Response("", { status: 400 }));
  assert.equal(await enterAsLastGuest(), false);
  assert.equal(fetch.mock.callCount(), 0);
});
