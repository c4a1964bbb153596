/** Shows why a filter takes an event or not. */
/** @import { Check, Explanation, Passage } from "../answers.js" */
/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { count, sentence } from "../words.js";
import { badge } from "./layout.js";
import { notice, problems } from "./notices.js";

/** @param {Explanation} explanation @returns {Child} */
export function verdict({ subscription, documents: [document] }) {
  if (document.refusal.length > 0) {
    return notice("warn", "No subscriber would get it, since the node refuses it.", problems(document.refusal.slice(0, 1)));
  }
  return [
    document.matches
      ? notice("good", h("strong", {}, "It matches. "), "A subscriber with this type and filter gets it.")
      : notice("warn", h("strong", {}, "It does not match. "), "A subscriber with this type and filter does not get it."),
    subscription.warnings.map((warning) => notice("warn", sentence(warning))),
    document.events.map(passage),
    document.omitted > 0 && h("p", { class: "faint" }, `And ${count(document.omitted, "more event")}.`),
  ];
}

/** @param {Passage} event @returns {HTMLElement} */
function passage(event) {
  const kinds = [...event.qualifiesAs, ...event.supertypes];
  return h("div", { class: "stack tight" },
    h("h3", {}, `Event ${event.number}: ${event.type} `, h("span", { class: "faint" },
      event.mappedFrom > 0 && `mapped from event ${event.mappedFrom}; `,
      kinds.length > 0 && `also ${kinds.join(", ")}`)),
    h("ul", { class: "checks" }, check(event.filter)),
    event.mappings.map((note) => h("p", { class: "faint" },
      `The mapping at ${note.mapping} made ${count(note.made, "event")} of ${note.target}.`,
      note.vetoes.map((veto) => [" Not true: ", h("code", {}, veto.when), "."]))),
    event.obstacles.map((obstacle) => notice("warn", sentence(obstacle))));
}

/** @param {Check} condition @returns {HTMLElement} */
function check({ text, outcome, met, parts }) {
  return h("li", {},
    h("div", {},
      badge(outcome === "true" ? "good" : outcome === "unknown" ? "warn" : "bad", outcome),
      h("div", {}, h("code", {}, text), met.map((value) => h("small", {}, value)))),
    parts.length > 0 && h("ul", {}, parts.map(check)));
}
