// A table's server-sent events. `fetch`, unlike EventSource, can send the token as a header and
// sees the heartbeats, so it can tell a dead connection from a quiet table.

import { send } from "./http.js";

const SILENCE_MS = 20_000; // several missed heartbeats

/** Calls `onEvent` for each event after a version. Resolves when the connection ends, however. */
export async function readStream(tableId, { after, onEvent, signal }) {
  const lost = new AbortController();
  const hangUp = () => lost.abort();
  const either = AbortSignal.any([signal, lost.signal]);
  addEventListener("offline", hangUp, { signal: either });
  let silence = setTimeout(hangUp, SILENCE_MS);
  let unread = "";
  try {
    for await (const text of chunks(`tables/${tableId}/stream?after=${after}`, either)) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      const lines = (unread + text).split("\n");
      unread = lines.pop();
      for (const line of lines) if (line.startsWith("data:")) onEvent(JSON.parse(line.slice(5)));
    }
  } finally {
    clearTimeout(silence);
    hangUp();
  }
}

async function* chunks(path, signal) {
  try {
    const response = await send(path, { signal });
    if (!response.ok) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } catch {
    // A broken connection is the same as a closed one: the caller resumes from its last version.
  }
}
