/** What this browser remembers of its user's choices. */

const PREFIX = "jantaku.";

/** @type {Record<string, string | undefined>} */
const stored = openStorage();

/** Where cookies are blocked, even a look at the storage throws. Choices then last as long as the page. */
function openStorage() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function setting(name, fallback) {
  return JSON.parse(stored[PREFIX + name] ?? "null") ?? fallback;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  stored[PREFIX + name] = JSON.stringify(value);
}
