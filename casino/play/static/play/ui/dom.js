// Builds elements and keeps a page in step with them. Strings only ever become text nodes.

import { sure } from "../sure.js";

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "g", "use", "rect", "circle", "path", "text"]);
const HANDLERS = /** @type {const} */ ([
  "onclick",
  "onkeydown",
  "onchange",
  "onsubmit",
  "onpointerdown",
]);

/**
 * `h("p", {class: ["note", urgent && "bad"]}, "Text")`. Children that are null or false vanish.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Properties} [properties]
 * @param {...Child} children
 */
export function h(tag, properties = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (HANDLERS.some((handler) => handler === name)) Object.assign(element, { [name]: value });
    else
      setAttribute(
        element,
        name,
        Array.isArray(value) ? value.filter(Boolean).join(" ") : String(value),
      );
  }
  element.append(...nodes(children));
  return /** @type {ElementOf<Tag>} */ (element);
}

/**
 * Makes `parent` hold `children`, reusing the elements already there, so that focus, a press under
 * way and animations survive a redraw. `data-key` names an element that must keep its identity.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  patchChildren(parent, nodes(children));
  if (!focused || focused === document.activeElement) return;
  const successor = all("[data-key]", parent).find((one) => keyOf(one) === keyOf(focused));
  (successor ?? /** @type {HTMLElement | null} */ (parent.closest(".page")))?.focus({
    preventScroll: true,
  });
}

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
export function all(selector, parent = document) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * One of the parts that index.html has.
 * @param {string} id
 */
export function part(id) {
  return sure(document.getElementById(id));
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child == null || child === false) return [];
    return child instanceof Node ? child : new Text(String(child));
  });
}

/** @param {Node} node */
function isElement(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/** @param {Node} node */
function keyOf(node) {
  return isElement(node) ? node.dataset.key : undefined;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  // The Content-Security-Policy forbids style attributes, but not the style property.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const kept = wanted.map((node) => {
    const index = spare.findIndex(
      (old) => old.nodeName === node.nodeName && keyOf(old) === keyOf(node),
    );
    return index < 0 ? node : patch(spare.splice(index, 1)[0], node);
  });
  for (const node of spare) node.remove();
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (old === fresh) return old;
  if (!isElement(old) || !isElement(fresh)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  // A custom element draws its own inside.
  if (!old.localName.includes("-")) patchChildren(old, [...fresh.childNodes]);
  return old;
}
