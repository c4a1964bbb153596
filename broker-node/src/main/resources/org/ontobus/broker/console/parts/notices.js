/** Tells the user what happened, or why there is nothing to see. */
/** @import { Problem } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Tone } from "./layout.js" */
import { Failure } from "../api.js";
import { h } from "../dom.js";
import { sentence } from "../words.js";

const TOAST_MS = 8000;

/** @param {Tone} tone @param {...Child} content @returns {HTMLElement} */
export function notice(tone, ...content) {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" && "alert" }, content);
}

/** @param {string} title @param {Child} advice @param {string} [command] @returns {HTMLElement} */
export function empty(title, advice, command) {
  return h("div", { class: "empty" }, h("strong", {}, title), h("p", {}, advice), command && h("code", {}, command));
}

/** @param {unknown} error @returns {HTMLElement} */
export function failure(error) {
  if (error instanceof Failure && error.status === 403) {
    return notice("warn", h("strong", {}, "This is not open to you. "), sentence(error.message));
  } else if (error instanceof Failure && error.problems.length > 0) {
    return notice("bad", problems(error.problems));
  }
  return notice("bad", sentence(error instanceof Error ? error.message : String(error)));
}

/** @param {Problem[]} all @returns {HTMLElement} */
export function problems(all) {
  return h("ul", { class: "problems" }, all.map((problem) => {
    const place = [problem.line > 0 && `line ${problem.line}`, problem.column > 0 && `column ${problem.column}`, problem.path];
    return h("li", {},
      h("strong", {}, sentence(problem.message)),
      problem.found !== null && h("div", {}, "Found: ", h("code", {}, problem.found)),
      problem.allowed !== null && h("div", {}, "Allowed: ", problem.allowed),
      h("small", {}, [...place, problem.code].filter(Boolean).join(" · ")));
  }));
}

/** @param {HTMLElement} message @returns {void} */
export function toast(message) {
  document.getElementById("toasts")?.replaceChildren(message);
  setTimeout(() => message.remove(), TOAST_MS);
}

/** Runs what the user has asked for, and tells if it fails. @param {() => Promise<unknown>} deed @returns {Promise<unknown>} */
export function attempt(deed) {
  return deed().catch((error) => toast(failure(error)));
}
