// Building nodes. Strings only ever become text.

/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value */

/**
 * An element. An `on…` attribute is a listener, and a `--…` one is a CSS property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, Value>} attributes @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  element.append(...nodes(children));
  return element;
}

/** @param {HTMLElement | SVGElement} element @param {Record<string, Value>} attributes */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @param {Child} child @returns {(Node | string)[]} */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child == null || child === false) return [];
  return [child instanceof Node ? child : String(child)];
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Record<string, unknown>} flags Class names, each kept if its value is true. */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * Rebuilds an element's content if `state` has changed, so that idle updates swallow no click.
 * Focus returns to the control with the same `data-key`.
 * @param {Element} element @param {unknown} state @param {() => Child} build
 */
export function paint(element, state, build) {
  const signature = JSON.stringify(state);
  if (painted.get(element) === signature) return;
  painted.set(element, signature);
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  element.replaceChildren(...nodes(build()));
  const twin = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
