/** Asks the node. Paths are taken from the folder above the console's, so a proxy may put both under a prefix. */
/** @import { Problem } from "./answers.js" */
import { parsed } from "./json.js";

/** Fired on the window when the node no longer knows the user. */
export const LOGGED_OUT = "ontobus-logged-out";

const PATIENCE_MS = 45_000;

/** A request that came to nothing. Its status is 0 if the node did not answer. */
export class Failure extends Error {
  /** @param {number} status @param {string} message @param {Problem[]} [problems] */
  constructor(status, message, problems = []) {
    super(message);
    this.status = status;
    this.problems = problems;
  }
}

/** @typedef {Record<string, string | number>} Parameters Those that are empty are left out. */

/** @param {string} path @param {Parameters} [parameters] @returns {Promise<any>} */
export async function get(path, parameters = {}) {
  return read(await request(path, parameters, { signal: AbortSignal.timeout(PATIENCE_MS) }));
}

/**
 * For what a page can do without.
 *
 * @param {string} path @param {Parameters} parameters @param {unknown} otherwise What to give if the user lacks the right.
 * @returns {Promise<any>}
 */
export function getIfAllowed(path, parameters, otherwise) {
  return get(path, parameters).catch((error) => (error instanceof Failure && error.status === 403 ? otherwise : Promise.reject(error)));
}

/** @param {string} path @param {object} body @returns {Promise<any>} */
export function post(path, body) {
  return postText(path, {}, JSON.stringify(body), "application/json");
}

/**
 * @param {string} path @param {Parameters} parameters @param {string} body @param {string} [mediaType]
 * @returns {Promise<any>}
 */
export async function postText(path, parameters, body, mediaType = "application/octet-stream; charset=utf-8") {
  const headers = { "Content-Type": mediaType };
  return read(await request(path, parameters, { method: "POST", headers, body, signal: AbortSignal.timeout(PATIENCE_MS) }));
}

/**
 * Follows server-sent events until the node ends them. An EventSource would hide why it was refused.
 *
 * @param {string} path @param {Parameters} parameters @param {AbortSignal} signal
 * @param {() => void} opened @param {(name: string, data: string) => void} received
 * @returns {Promise<void>}
 */
export async function follow(path, parameters, signal, opened, received) {
  const response = await request(path, parameters, { headers: { Accept: "text/event-stream" }, signal });
  const reader = /** @type {NonNullable<Response["body"]>} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  opened();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const lines of blocks.map((block) => block.split("\n"))) {
      const values = (/** @type {string} */ field) =>
        lines.filter((line) => line.startsWith(field)).map((line) => line.slice(field.length).replace(/^ /, ""));
      if (values("data:").length > 0) {
        received(values("event:")[0] ?? "message", values("data:").join("\n"));
      }
    }
  }
}

/** @param {string} path @param {Parameters} parameters @param {RequestInit} options @returns {Promise<Response>} */
async function request(path, parameters, options) {
  const query = Object.entries(parameters)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const url = `..${path}${query.length > 0 ? "?" : ""}${query.join("&")}`;
  const headers = { Accept: "application/json", ...options.headers };
  const response = await fetch(url, { ...options, headers, cache: "no-store" }).catch(() => {
    throw new Failure(0, "The node does not answer. Is it running?");
  });
  if (response.ok) {
    return response;
  } else if (response.status === 401 && path !== "/session") {
    dispatchEvent(new Event(LOGGED_OUT));
  }
  const problem = await response.json().catch(() => ({}));
  throw new Failure(response.status, problem.detail ?? `The node answered with status ${response.status}.`, problem.problems);
}

/** @param {Response} response @returns {Promise<any>} */
async function read(response) {
  const text = await response.text();
  return text === "" ? null : parsed(text);
}
