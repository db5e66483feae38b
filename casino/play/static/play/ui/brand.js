// The operator's name, logo and help links, which the server puts in the page.

import { h, part } from "./dom.js";

/**
 * As casino/brand.py has it.
 * @type {{
 *   name: string,
 *   logo: string | null,
 *   help_links: { label: string, url: string }[],
 *   frame_origins: string[],
 * }}
 */
export const brand = JSON.parse(part("brand").textContent);

export function logo() {
  if (brand.logo) return h("img", { src: brand.logo, alt: "" });
  return h("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, h("use", { href: "#suit-S" }));
}

/** Each opens beside the game, and outside any frame. */
export function helpLinks() {
  const links = brand.help_links.map(({ label, url }) =>
    h("a", { href: url, target: "_blank", rel: "noreferrer" }, label),
  );
  return links.length > 0 && h("p", { class: "row help-links" }, links);
}
