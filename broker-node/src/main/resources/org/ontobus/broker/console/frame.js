/** What surrounds every page: the menu, and who is logged in. */
/** @import { Session } from "./answers.js" */
import { post } from "./api.js";
import { h, svg } from "./dom.js";
import { showKeys } from "./keys.js";
import { PAGES } from "./pages.js";
import { attempt } from "./parts/notices.js";
import { address } from "./visit.js";

/** @param {Session} session @returns {{view: HTMLElement, mark: (page: string) => void}} */
export function frame(session) {
  const view = h("main");
  const links = PAGES.map((page) => h("a", { href: address(page.name) },
    svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: page.icon })),
    page.title));
  const logOut = () => attempt(() => post("/session/end", {}).then(() => location.reload()));
  document.body.replaceChildren(
    h("button", { class: "skip", onclick: () => view.querySelector("h1")?.focus() }, "Skip to the page"),
    h("aside", {},
      h("div", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "Ontobus"),
      h("nav", { "aria-label": "Pages" }, links),
      h("footer", {},
        h("button", { onclick: showKeys }, "Keyboard shortcuts"),
        session.login
          ? h("button", { onclick: logOut }, "Log out ", h("bdi", {}, session.name))
          : h("span", {}, "This node has no users"))),
    view,
    h("div", { id: "toasts", role: "status" }));
  return {
    view,
    mark: (name) => links.forEach((link, i) => link.setAttribute("aria-current", PAGES[i].name === name ? "page" : "false")),
  };
}
