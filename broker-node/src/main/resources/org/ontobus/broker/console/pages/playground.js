/** @import { Normalized } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
import { get, post, postText } from "../api.js";
import { h, patch } from "../dom.js";
import { indented } from "../json.js";
import { ask } from "../parts/dialogs.js";
import { card, choice, listing } from "../parts/layout.js";
import { attempt, empty, failure, notice, problems, toast } from "../parts/notices.js";
import { selection } from "../parts/selection.js";
import { verdict } from "../parts/verdict.js";
import { draft, may, remember } from "../visit.js";
import { afterTyping } from "../watching.js";
import { count } from "../words.js";

/** @param {Visit} visit @returns {Child} */
export function playground(visit) {
  const { signal, parameters } = visit;
  const wanted = selection(parameters);
  const event = h("textarea", {
    name: "event", rows: 10, spellcheck: "false", "aria-label": "The event",
    placeholder: "Paste an event: XML, JSON, a CloudEvent, JSON-LD, Turtle or RDF/XML",
  }, draft.event);
  const topic = h("input", { name: "topic", class: "mono", value: parameters.get("topic") ?? "events", "aria-label": "Published to the topic" });
  const format = choice([["turtle", "Turtle"], ["jsonld", "JSON-LD"], ["ntriples", "N-Triples"], ["rdfxml", "RDF/XML"]]);
  format.ariaLabel = "Format";
  const rdf = h("div", { class: "stack", id: "rdf" });
  const why = h("div", { class: "stack", id: "why", "aria-live": "polite" });
  const place = () => {
    const [, type = "", ...channel] = topic.value.trim().split(".");
    return { type, channel: channel.join(".") };
  };
  let latest = 0;

  async function evaluate() {
    if (signal.aborted) {
      return;
    }
    const turn = ++latest;
    draft.event = event.value;
    remember({ ...wanted.chosen(), topic: topic.value === "events" ? "" : topic.value });
    if (event.value.trim() === "") {
      patch(rdf, empty("Paste an event to see its RDF", "Or open one from the live or the rejected events. Nothing here is published until you say so."));
      patch(why, empty("Then choose a type and a filter", "Each condition is shown with its outcome, and the values that it met."));
      return;
    }
    const question = {
      type: wanted.chosen().type, selector: wanted.selector(), topic: topic.value.trim(),
      contentType: "; charset=utf-8", documents: [base64(event.value)],
    };
    const [read, explained] = await Promise.allSettled([
      postText("/normalize", { format: format.value, type: place().type }, event.value),
      post("/explain", question),
    ]);
    if (turn === latest) {
      patch(rdf, read.status === "fulfilled" ? normalized(read.value) : failure(read.reason));
      patch(why, read.status === "rejected"
        ? empty("The event cannot be read", "The filter is tried once it can.")
        : explained.status === "fulfilled" ? verdict(explained.value) : failure(explained.reason));
    }
  }

  const fillIn = () => attempt(async () => {
    event.value = (await get("/types/example", { type: wanted.chosen().type })).text;
    await evaluate();
  });
  const publish = () => ask({
    title: "Publish this event?",
    verb: "Publish",
    content: h("p", {}, "Real subscribers and rules will get it, from ", h("code", {}, topic.value), "."),
    deed: () => postText("/events", place(), event.value).then(() => toast(notice("good", "The event is published."))),
  });

  evaluate();
  return h("div", { class: "stack", oninput: afterTyping(evaluate) },
    h("div", { class: "columns level" },
      card("Event",
        [h("button", { onclick: fillIn }, "Fill in an example"), may(visit, "publish") && h("button", { onclick: publish }, "Publish…")],
        event,
        h("label", { class: "row faint" }, "Published to", topic)),
      card("As the node reads it", format, rdf)),
    h("section", { class: "card", "aria-label": "The subscription" }, h("div", { class: "row fields" }, wanted.fields), why));
}

/** @param {Normalized} answer @returns {Child} */
function normalized({ mediaType, warnings, events, omitted }) {
  return [
    warnings.length > 0 && notice("warn", problems(warnings)),
    events.map(({ type, text }) => listing(indented(text), `The event of type ${type}`)),
    h("p", { class: "faint" }, `${count(events.length + omitted, "event")}, read as ${mediaType}`, omitted > 0 && `; ${omitted} not shown`),
  ];
}

/** @param {string} text @returns {string} */
function base64(text) {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
}
