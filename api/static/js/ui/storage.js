// What the browser keeps between visits. Where storage is refused, it lasts for this one.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(`selfish.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`selfish.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
