// Builds elements and keeps a page in step with them. Strings only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "g", "use", "rect", "circle", "path", "text"]);
const HANDLERS = [
  "onclick",
  "onkeydown",
  "onchange",
  "onsubmit",
  "ondragstart",
  "ondragover",
  "ondrop",
];

/** `h("p", {class: ["note", urgent && "bad"]}, "Text")`. Children that are null or false vanish. */
export function h(tag, properties = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (HANDLERS.includes(name)) element[name] = value;
    else
      setAttribute(element, name, Array.isArray(value) ? value.filter(Boolean).join(" ") : value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Makes `parent` hold `children`, reusing the elements already there, so that focus, a press under
 * way and animations survive a redraw. `data-key` names an element that must keep its identity.
 */
export function render(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  patchChildren(parent, nodes(children));
  if (!focused || focused === document.activeElement) return;
  const successor = [...parent.querySelectorAll("[data-key]")].find(
    (one) => keyOf(one) === keyOf(focused),
  );
  (successor ?? parent.closest(".page"))?.focus({ preventScroll: true });
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Node ? child : new Text(child)));
}

function keyOf(node) {
  return node.dataset?.key;
}

function setAttribute(element, name, value) {
  // The Content-Security-Policy forbids style attributes, but not the style property.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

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

function patch(old, fresh) {
  if (old === fresh) return old;
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  // A custom element draws its own inside.
  if (!old.localName.includes("-")) patchChildren(old, [...fresh.childNodes]);
  return old;
}
