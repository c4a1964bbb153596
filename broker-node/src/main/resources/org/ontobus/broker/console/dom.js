/** Builds and updates the page. A string only ever becomes a text node or an attribute's value. */

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {{length: number, [index: number]: Child}} Children */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children @returns {SVGElement} */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Gives an element these children, and keeps the nodes that it can, so that a refresh disturbs neither the focus nor
 * what is selected, scrolled or unfolded. A node with a `data-key` stays with that key.
 *
 * @param {Element} parent @param {...Child} children @returns {void}
 */
export function patch(parent, ...children) {
  const old = [...parent.childNodes];
  const keyed = new Map(old.map((node) => [keyOf(node), node]));
  const plain = old.filter((node) => keyOf(node) === null);
  const wanted = nodes(children).map((fresh) => {
    const key = keyOf(fresh);
    const at = key === null ? plain.findIndex((node) => node.nodeName === fresh.nodeName) : -1;
    const twin = key === null ? at >= 0 && plain.splice(at, 1)[0] : keyed.get(key);
    keyed.delete(key);
    return twin && twin.nodeName === fresh.nodeName ? morph(twin, fresh) : fresh;
  });
  const staying = new Set(wanted);
  old.filter((node) => !staying.has(node)).forEach((node) => node.remove());
  const focused = document.activeElement;
  wanted.forEach((node, i) => {
    if (parent.childNodes[i] !== node) {
      parent.insertBefore(node, parent.childNodes[i] ?? null);
    }
  });
  if (focused !== document.activeElement && (focused instanceof HTMLElement || focused instanceof SVGElement)) {
    focused.focus({ preventScroll: true });
  }
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children @returns {E} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(element, name, value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) {
    return child.flatMap(nodes);
  } else if (child === null || child === undefined || child === false || child === "") {
    return [];
  }
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/** @param {Node} node @returns {string | null} */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}

/** @param {Node} old @param {Node} fresh @returns {Node} */
function morph(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    old.getAttributeNames()
      .filter((name) => name !== "open" && !fresh.hasAttribute(name))
      .forEach((name) => old.removeAttribute(name));
    [...fresh.attributes]
      .filter(({ name, value }) => name !== "open" && old.getAttribute(name) !== value)
      .forEach(({ name, value }) => old.setAttribute(name, value));
    HANDLERS.forEach((name) => Reflect.set(old, name, Reflect.get(fresh, name)));
    patch(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}
