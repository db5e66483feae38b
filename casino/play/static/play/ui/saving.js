// Files for the player to keep.

import { ApiError, refusalIn, send } from "../api/http.js";
import { h } from "./dom.js";

const SAVING_MS = 20_000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/**
 * Saves the whole file, or throws an ApiError.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const broken = () => {
    const detail = "The download did not arrive whole.";
    throw new ApiError(0, [{ code: "download_failed", detail }]);
  };
  const response = await send(path, {}).catch(broken);
  if (!response.ok) throw await refusalIn(response);
  save(name, await response.blob().catch(broken));
}
