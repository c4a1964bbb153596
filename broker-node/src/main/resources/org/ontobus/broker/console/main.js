/** Starts the console: the login if one is needed, and then the page that the address names. */
/** @import { Session } from "./answers.js" */
import { Failure, get, LOGGED_OUT } from "./api.js";
import { h } from "./dom.js";
import { frame } from "./frame.js";
import { listenForKeys } from "./keys.js";
import { login } from "./login.js";
import { PAGES } from "./pages.js";
import { empty, failure } from "./parts/notices.js";
import { address } from "./visit.js";

const RETRY_MS = 2000;

/** @returns {Promise<Session>} */
async function enter() {
  for (;;) {
    try {
      return await get("/session");
    } catch (error) {
      if (error instanceof Failure && error.status === 401) {
        await login();
      } else {
        document.body.replaceChildren(h("main", { class: "door" }, failure(error)));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}

const session = await enter();
const { view, mark } = frame(session);
let leaving = new AbortController();

/** @returns {HTMLElement} The heading. */
function show() {
  leaving.abort();
  leaving = new AbortController();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const [, name, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const page = PAGES.find((each) => each.name === (name || PAGES[0].name));
  const heading = h("h1", { tabindex: -1 }, page?.title ?? "No such page");
  document.title = `${heading.textContent} · Ontobus`;
  mark(page?.name ?? "");
  view.replaceChildren(
    h("header", {}, heading, h("p", {}, page?.purpose)),
    h("div", { class: "stack" }, page
      ? page.show({ signal: leaving.signal, parameters: new URLSearchParams(query), session })
      : empty("This address leads nowhere", h("a", { href: address(PAGES[0].name) }, "Go to the overview"))));
  return heading;
}

// A reload leaves nothing of one user's for the next.
addEventListener(LOGGED_OUT, () => location.reload());
addEventListener("hashchange", () => show().focus());
listenForKeys();
show();
