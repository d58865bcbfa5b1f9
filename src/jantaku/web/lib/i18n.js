/** The page's language. Strings are in `strings/LANGUAGE/AREA.json`, with `{name}` where a value goes. */

import { remember, setting } from "./settings.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", zh: "中文", ja: "日本語" };

const areas = new Set(["common", "terms"]);
/** @type {Map<string, string>} */
let strings = new Map();
let wanted = preferred();
let current = wanted;

function preferred() {
  const wishes = [setting("language", ""), ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  return wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** That of the strings now loaded, so whatever is drawn while others load is known to be stale. */
export function language() {
  return current;
}

/**
 * Loads these areas, beside `common` and `terms`. If that fails, the page keeps the strings and language that it has.
 * @param {string[]} more
 */
export async function loadStrings(...more) {
  for (const area of more) areas.add(area);
  const code = wanted;
  /** @param {string} area */
  const load = async (area) => (await fetch(new URL(`../strings/${code}/${area}.json`, import.meta.url))).json();
  const files = await Promise.all([...areas].map(load)).catch(() => {
    if (code === wanted) wanted = current;
    throw new Error(strings.get("error.offline"));
  });
  if (code !== wanted) return;
  strings = new Map(files.flatMap((file) => Object.entries(file)));
  document.documentElement.lang = current = code;
}

/**
 * Switches and remembers the language, then fires `language` on the document.
 * @param {string} code
 */
export async function setLanguage(code) {
  wanted = code;
  remember("language", code);
  await loadStrings();
  document.dispatchEvent(new Event("language"));
}

/** @param {string} key */
export function has(key) {
  return strings.has(key);
}

/**
 * The string for a key. Where `count` is 1, `KEY.one` is used if the language has it.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const text = (values.count === 1 ? strings.get(`${key}.one`) : undefined) ?? strings.get(key);
  if (text === undefined) console.error(`no ${current} string for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

const plain = new Intl.NumberFormat("en");
const withSign = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });

/**
 * 12,000 or −3,900. All three languages write points alike.
 * @param {number} value
 */
export function points(value) {
  return plain.format(value).replace("-", "−");
}

/**
 * +12,000, −3,900 or 0.
 * @param {number} value
 */
export function signed(value) {
  return withSign.format(value).replace("-", "−");
}

/** The page's language as the browser's region writes it: 14 Mar, or Mar 14. */
export function locale() {
  return navigator.languages.find((tag) => tag.startsWith(language())) ?? language();
}

/** @param {number | string} when seconds since 1970, or a date like 2025-03-14 */
export function dayName(when) {
  const date = new Date(typeof when === "number" ? when * 1000 : `${when}T12:00`);
  return date.toLocaleDateString(locale(), { dateStyle: "medium" });
}

/** @param {number} seconds since 1970 */
export function timeText(seconds) {
  return new Date(seconds * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}
