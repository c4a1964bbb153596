/** What a page is given, and how pages lead to each other. */
/** @import { Session } from "./answers.js" */

/**
 * @typedef {object} Visit
 * @property {AbortSignal} signal Aborted when the user leaves the page.
 * @property {URLSearchParams} parameters
 * @property {Session} session
 */

/** What the playground holds. Events are too long for an address, and too private for the browser's history. */
export const draft = { event: "" };

/** @param {string} page @param {Record<string, string>} [parameters] @returns {string} */
export function address(page, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== "")).toString();
  return `#/${page}${query === "" ? "" : "?"}${query}`;
}

/** Has the address say what the page shows, so that it can be reloaded or passed on. @param {Record<string, string>} parameters @returns {void} */
export function remember(parameters) {
  history.replaceState(null, "", address(location.hash.replace(/^#\/?/, "").split("?")[0], parameters));
}

/** @param {string} event @param {Record<string, string>} [parameters] @returns {void} */
export function openInPlayground(event, parameters = {}) {
  draft.event = event;
  location.hash = address("playground", parameters);
}

/** Only what to offer. The node decides what is done. @param {Visit} visit @param {string} right @returns {boolean} */
export function may(visit, right) {
  return visit.session.rights.includes(right);
}
