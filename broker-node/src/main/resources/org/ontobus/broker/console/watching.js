/** Keeps a part of a page up to date. */
/** @import { Child } from "./dom.js" */
import { Failure } from "./api.js";
import { h, patch } from "./dom.js";
import { failure } from "./parts/notices.js";

/** @typedef {{element: HTMLElement, refresh: () => Promise<void>}} Watched */

const PERIOD_MS = 2000;

/**
 * Draws what `load` gives, again and again while the page is shown. If the node stops answering, the last picture
 * stays, dimmed, under the reason.
 *
 * @template T
 * @param {AbortSignal} signal Ends it.
 * @param {() => Promise<T>} load
 * @param {(value: T) => Child} draw
 * @returns {Watched}
 */
export function watch(signal, load, draw) {
  const trouble = h("div");
  const content = h("div", { class: "stack" }, h("p", { class: "faint" }, "Loading…"));
  const element = h("div", { class: "stack", "aria-busy": "true" }, trouble, content);
  let drawn = false;
  let latest = 0;
  let timer = 0;

  async function refresh() {
    const turn = ++latest;
    clearTimeout(timer);
    try {
      const value = await load();
      if (turn === latest && !signal.aborted) {
        patch(content, draw(value));
        patch(trouble);
        content.classList.remove("stale");
        drawn = true;
      }
    } catch (error) {
      if (turn === latest) {
        patch(trouble, failure(error));
        content.classList.add("stale");
        if (!drawn || (error instanceof Failure && error.status === 403)) {
          patch(content);
        }
      }
    }
    if (turn === latest) {
      element.removeAttribute("aria-busy");
      wait();
    }
  }

  function wait() {
    timer = setTimeout(() => signal.aborted || (document.hidden ? wait() : refresh()), PERIOD_MS);
  }

  refresh();
  return { element, refresh };
}

/** Runs a task once the typing pauses. @param {() => unknown} task @returns {() => void} */
export function afterTyping(task) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(task, 200);
  };
}
