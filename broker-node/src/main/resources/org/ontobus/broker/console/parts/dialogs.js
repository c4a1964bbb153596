/** Modal dialogs. The browser keeps the focus inside, closes them on Escape, and gives the focus back. */
/** @import { Child } from "../dom.js" */
import { h, patch } from "../dom.js";
import { failure } from "./notices.js";

/** @param {string} title @param {...Child} content @returns {void} */
export function inform(title, ...content) {
  open(title, h("form", { method: "dialog", class: "stack" }, content, h("footer", {}, h("button", {}, "Close"))));
}

/**
 * Asks before a deed. If that fails, the dialog stays, with the reason and all that was typed.
 *
 * @param {{title: string, verb: string, grave?: boolean, content: Child, deed: () => Promise<unknown>}} question
 * @returns {void}
 */
export function ask({ title, verb, grave, content, deed }) {
  const trouble = h("div");
  let underway = false;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!underway) {
      underway = true;
      deed().then(() => dialog.close(), (error) => patch(trouble, failure(error))).finally(() => (underway = false));
    }
  };
  const dialog = open(title, h("form", { class: "stack", onsubmit },
    content,
    trouble,
    h("footer", {},
      h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      h("button", { class: grave ? "grave" : "primary" }, verb))));
}

/** @param {string} title @param {HTMLFormElement} form @returns {HTMLDialogElement} */
function open(title, form) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), form);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
