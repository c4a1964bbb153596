/** The page for one who is not logged in. */
import { Failure, post } from "./api.js";
import { h, patch } from "./dom.js";
import { field } from "./parts/layout.js";
import { failure, notice } from "./parts/notices.js";

/** Settles once the node has taken a name and password. @returns {Promise<void>} */
export function login() {
  const name = h("input", { name: "name", autocomplete: "username", autocapitalize: "none", required: true });
  const password = h("input", { name: "password", type: "password", autocomplete: "current-password", required: true });
  const trouble = h("div");
  return new Promise((resolve) => {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      post("/session", { name: name.value, password: password.value }).then(() => resolve(), (error) => {
        const wrong = error instanceof Failure && error.status === 401;
        patch(trouble, wrong ? notice("bad", "The name or the password is wrong.") : failure(error));
        password.select();
      });
    };
    document.title = "Log in · Ontobus";
    document.body.replaceChildren(h("main", { class: "door" },
      h("form", { class: "card stack", onsubmit },
        h("h1", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "Log in to Ontobus"),
        trouble,
        field("Name", name),
        field("Password", password),
        h("button", { class: "primary" }, "Log in"),
        h("p", { class: "faint" }, "An operator makes users with ", h("code", {}, "ontobus user add"), "."))));
    name.focus();
  });
}
