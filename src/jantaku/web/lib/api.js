/** Requests to the server. */

import { has, t } from "./i18n.js";

/** @typedef {(message: import("./messages.js").FromPage) => void} Send to a room */

/** A refusal, or no answer at all (status 0). Its message can be shown to the user. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {import("./messages.js").Problem} [problem] as the server sent it
   */
  constructor(message, status, problem) {
    super(message);
    this.status = status;
    this.problem = problem;
    this.option = problem?.option; // the house rule at fault
  }
}

/**
 * Fetches JSON. With a body, the method is POST unless given; a file goes as it is, and anything else as JSON.
 * @param {string} path
 * @param {{method?: string, body?: unknown, headers?: Record<string, string>}} [request]
 * @returns {Promise<any>}
 */
export async function api(path, { body, method = body === undefined ? "GET" : "POST", headers } = {}) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", ...headers },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    // A page's first requests may fail before its strings have come, as when it is left at once.
    throw new ApiError(has("error.offline") ? t("error.offline") : "", 0);
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const { status } = response;
  throw new ApiError(answer?.code ? explain(answer) : t("error.refused", { status }), status, answer ?? undefined);
}

/**
 * A refusal in the page's language, where it has the words, or else in the server's.
 * @param {import("./messages.js").Problem} problem
 */
export function explain(problem) {
  const { code, detail, option } = problem;
  if (has(`needs.${option}`)) return t(`needs.${option}`);
  return has(`error.${code}`) ? t(`error.${code}`, problem) : detail || code;
}
