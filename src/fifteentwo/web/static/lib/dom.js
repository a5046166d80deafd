/** DOM helpers. String children become text nodes, never markup, so user input is safe to pass. */

/**
 * `true` sets an empty attribute; `false`, null and undefined set none. A function under a name such as
 * `onclick` is added as an event listener.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 * @typedef {Node | string | number | false | null | undefined} Child
 */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes | null} attributes
 * @param {(Child | Child[])[]} children
 */
function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children.flat()) {
    if (child !== false && child != null) element.append(child instanceof Node ? child : `${child}`);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function createElement(tag, attributes = null, ...children) {
  return populateElement(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function createSvgElement(tag, attributes = null, ...children) {
  return populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function getById(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function getDialog(id) {
  return /** @type {HTMLDialogElement} */ (getById(id));
}

/**
 * Sets `element`'s text only if it differs from `text`, since screen readers repeat a rewritten live region.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} list a scroll container */
export function scrollToEnd(list) {
  list.scrollTo(0, list.scrollHeight);
}

/**
 * Scrolls `list` to its end whenever it becomes visible or is resized.
 * @param {Element} list
 */
export function scrollToEndOnResize(list) {
  new ResizeObserver(() => scrollToEnd(list)).observe(list);
}
