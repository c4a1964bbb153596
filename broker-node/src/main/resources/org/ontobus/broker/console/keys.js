/** The keyboard's shortcuts. All that they do can also be reached by Tab. */
import { h } from "./dom.js";
import { PAGES } from "./pages.js";
import { inform } from "./parts/dialogs.js";
import { address } from "./visit.js";

/** @returns {void} */
export function listenForKeys() {
  let going = false;
  addEventListener("keydown", (event) => {
    const busy = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (busy || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const page = going && PAGES.find((each) => each.key === event.key);
    going = !going && event.key === "g";
    if (page) {
      location.hash = address(page.name);
    } else if (event.key === "?") {
      showKeys();
    } else if (event.key === "/") {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.querySelector("main :is(input, textarea, select)"))?.focus();
    }
  });
}

/** @returns {void} */
export function showKeys() {
  const keys = [
    ...PAGES.map((page) => [`g ${page.key}`, page.title]),
    ["/", "The page's first field"],
    ["?", "This list"],
    ["Esc", "Close a dialog"],
  ];
  inform("Keyboard shortcuts", h("dl", { class: "facts" }, keys.map(([chord, meaning]) =>
    [h("dt", {}, chord.split(" ").map((key) => h("kbd", {}, key))), h("dd", {}, meaning)])));
}
