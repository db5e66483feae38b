// What has ended while the player was not looking. The lobby says so until they have read it.

import { msUntil } from "../api/clock.js";
import { profile } from "../api/profile.js";
import { deviceStorage, recall } from "../api/storage.js";
import { h } from "../ui/dom.js";

/** @typedef {{ id: string, at: string | null }} Ending */

const NEWS_MS = 14 * 24 * 3600 * 1000;

/**
 * @param {string} subject
 * @param {Ending[]} endings
 */
export function markRead(subject, endings) {
  deviceStorage.setItem(nameOf(subject), JSON.stringify(endings.map(({ id }) => id)));
}

/**
 * @param {string} subject
 * @param {Ending[]} endings
 * @param {{ text: string, href: string, action: string }} words
 */
export function newsNotice(subject, endings, { text, href, action }) {
  /** @type {string[]} */
  const read = recall(nameOf(subject), deviceStorage) ?? [];
  return (
    endings.some(({ id, at }) => at && -msUntil(at) < NEWS_MS && !read.includes(id)) &&
    h(
      "section",
      { class: "panel invitation" },
      h("p", {}, text),
      h("a", { class: "button", href }, action),
    )
  );
}

/** @param {string} subject */
function nameOf(subject) {
  return `read ${subject} ${profile.value?.id}`;
}
