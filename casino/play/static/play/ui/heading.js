import { brand } from "./brand.js";
import { h } from "./dom.js";

/**
 * The page's heading, which also names the tab.
 * @param {string} text
 */
export function heading(text) {
  document.title = `${text} · ${brand.name}`;
  return h("h1", {}, text);
}
