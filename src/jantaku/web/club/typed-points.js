/** Points as people type them: 32,400 or 32 400, and in full-width digits. */

/**
 * NaN for anything else, such as 32.4, which is ambiguous.
 * @param {string} text
 */
export function typedPoints(text) {
  const typed = text
    .normalize("NFKC")
    .trim()
    .replace(/^[−–ー▲△]/, "-");
  return /^[-+]?(\d{1,7}|\d{1,3}([,. ']\d{3}){1,2})$/.test(typed) ? Number(typed.replace(/[,. ']/g, "")) : Number.NaN;
}
