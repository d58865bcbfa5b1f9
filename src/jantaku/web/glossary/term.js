/** A term that says what it means when it is tapped, in a dialog over whatever page it is on. */

import { button } from "../lib/controls.js";
import { complain, openDialog } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { has, loadStrings, t } from "../lib/i18n.js";
import { entryEl, glossaryEl } from "./glossary.js";
import { termsIn } from "./terms.js";

// So common that marking them would underline half of every sentence.
const UNMARKED = ["hand", "discard", "deal", "turn", "value", "round", "winds", "suit-tiles"];

document.head.append(h("link", { rel: "stylesheet", href: new URL("glossary.css", import.meta.url) }));

/**
 * A text, with the first use of each of its terms made tappable. Not for use inside a button or a link.
 * @param {string} text in the page's language
 * @param {Set<string>} [marked] the terms to leave plain, to which it adds: share one between the parts of a sentence
 * @returns {(string | HTMLElement)[]}
 */
export function withTerms(text, marked = new Set()) {
  const parts = [];
  let done = 0;
  for (const { id, start, word } of termsIn(text)) {
    if (marked.has(id) || UNMARKED.includes(id)) continue;
    marked.add(id);
    parts.push(text.slice(done, start), termEl(id, word));
    done = start + word.length;
  }
  return [...parts, text.slice(done)];
}

/**
 * Does the same to all the text in an element, but for its buttons and links. Each paragraph or item counts apart.
 * @template {Element} Root
 * @param {Root} root
 */
export function markTerms(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  const marked = new Map();
  for (const text of texts) {
    if (text.parentElement?.closest("a, button, summary, label, option, svg")) continue;
    const block = text.parentElement?.closest("p, li");
    if (!marked.has(block)) marked.set(block, new Set());
    text.replaceWith(...withTerms(text.data, marked.get(block)));
  }
  return root;
}

/**
 * @param {string} id of a term in terms.json, or of a yaku
 * @param {string} label
 */
function termEl(id, label) {
  /** @param {Event} event */
  const open = (event) => {
    event.preventDefault();
    event.stopPropagation();
    openGlossary(id).catch(complain);
  };
  return h("a", { class: "term", href: "/learn#glossary", "aria-haspopup": "dialog", onclick: open }, label);
}

/** @param {string} [id] the term to show alone at first */
export async function openGlossary(id) {
  if (!has("glossary.all")) await loadStrings("learn");
  const body = document.querySelector(".looked-up") ?? h("div", { class: "looked-up glossary stack" });
  const dialog = body.closest("dialog") ?? openDialog(t("learn.glossary"), body);
  const showAll = () => {
    dialog.classList.add("wide");
    fill(body, glossaryEl()).querySelector("input")?.focus();
  };
  if (id === undefined) return showAll();
  const entry = entryEl(id, (meaning) => withTerms(meaning, new Set([id])));
  fill(body, h("dl", null, entry), button(t("glossary.all"), showAll));
  dialog.querySelector("button")?.focus();
}
