// What the browser keeps. It may deny a framed page its storage; then all lasts as long as the page.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "clear">} Kept */

/** For as long as the tab. */
export const tabStorage = orInMemory(() => sessionStorage);
/** Across tabs and sign-ins. */
export const deviceStorage = orInMemory(() => localStorage);

/**
 * What has been kept as JSON under that name, or null.
 * @param {string} name
 */
export function recall(name, storage = tabStorage) {
  return JSON.parse(storage.getItem(name) ?? "null");
}

/**
 * @param {() => Storage} storage
 * @returns {Kept}
 */
function orInMemory(storage) {
  try {
    return storage();
  } catch {
    const items = new Map();
    return {
      getItem: (name) => items.get(name) ?? null,
      setItem: (name, text) => items.set(name, text),
      clear: () => items.clear(),
    };
  }
}
