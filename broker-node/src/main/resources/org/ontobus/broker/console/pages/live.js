/** @import { Envelope } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
import { Failure, follow } from "../api.js";
import { h, patch } from "../dom.js";
import { brief, gist, indented } from "../json.js";
import { badge, card, choice, facts, field, fold, listing } from "../parts/layout.js";
import { empty, failure, notice } from "../parts/notices.js";
import { selection } from "../parts/selection.js";
import { openInPlayground, remember } from "../visit.js";
import { count, number, time } from "../words.js";

const KEPT = 200;
const DRAW_MS = 250;
const RETRY_MS = 2000;

/** @param {Visit} visit @returns {Child} */
export function live({ signal, parameters }) {
  const wanted = selection(parameters);
  const format = choice([["jsonld", "JSON-LD"], ["turtle", "Turtle"], ["original", "As published"]], parameters.get("format"));
  const state = h("span", { class: "row", id: "state" });
  const tally = h("span", { class: "faint" });
  const trouble = h("div");
  const list = h("div", { class: "folds", id: "events" });
  const quiet = empty("Waiting for events", "Those that are published from now on appear here. To send one:", "ontobus publish FILE");
  const pause = h("button", { onclick: () => hold(!paused) }, "Pause");
  let stream = new AbortController();
  let paused = false;
  let seen = 0;
  /** What has come since the last drawing. A flood costs no more than the rows that are shown. @type {string[]} */
  let fresh = [];

  /** @param {boolean} on */
  function hold(on) {
    paused = on;
    pause.textContent = on ? "Resume" : "Pause";
  }

  function draw() {
    patch(tally, count(seen, "event"), seen > KEPT && `, of which the latest ${number(KEPT)} are kept`);
    if (!paused && fresh.length > 0) {
      quiet.remove();
      list.prepend(...fresh.slice(-KEPT).reverse().map((data) => row(JSON.parse(data), () => hold(true))));
      [...list.children].slice(KEPT).forEach((old) => old.remove());
      fresh = [];
    }
  }

  /** @param {string} name @param {string} data */
  function receive(name, data) {
    if (name !== "message") {
      patch(trouble, notice("warn", news(name, JSON.parse(data))));
      return;
    }
    seen++;
    if (fresh.push(data) > 2 * KEPT) {
      fresh = fresh.slice(-KEPT);
    }
  }

  async function listen() {
    stream.abort();
    stream = new AbortController();
    const mine = stream.signal;
    const query = { type: wanted.chosen().type, selector: wanted.selector(), format: format.value, envelope: "true" };
    fresh = [];
    seen = 0;
    list.replaceChildren(quiet);
    hold(false);
    patch(state, badge("plain", "connecting"));
    while (!mine.aborted) {
      const error = await follow("/events", query, mine, () => {
        patch(state, badge("good", "listening"));
        patch(trouble);
      }, receive).catch((thrown) => thrown);
      if (mine.aborted) {
        return;
      } else if (error instanceof Failure && error.status >= 400 && error.status < 500) {
        patch(state, badge("bad", "refused"));
        patch(trouble, failure(error));
        quiet.remove();
        return;
      }
      patch(state, badge("warn", "reconnecting"));
      patch(trouble, error instanceof Failure ? failure(error) : notice("warn", "The stream has ended. Events are missed until it is back."));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  const timer = setInterval(draw, DRAW_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    stream.abort();
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    remember({ ...wanted.chosen(), format: format.value });
    listen();
  };
  listen();
  return [
    h("form", { class: "row fields", onsubmit }, wanted.fields, field("Format", format), h("button", { class: "primary" }, "Listen")),
    trouble,
    card("Newest first", [tally, state, pause], list),
  ];
}

/** What the node says of the stream itself. @param {string} name @param {{events?: number, detail?: string}} said @returns {string} */
function news(name, { events = 0, detail = "" }) {
  return name === "dropped" ? `This page is too slow for the stream, and has missed ${count(events, "event")}. A filter would help.` : detail;
}

/** @param {Envelope} event @param {() => void} opened So that it does not scroll away while it is read. @returns {HTMLElement} */
function row({ id, type, time: when, properties, body: text }, opened) {
  const element = fold(id, [
    h("time", {}, time(when)),
    badge("info", type),
    h("span", { class: "gist" }, gist(text)),
    h("span", { class: "faint" }, String(properties.ob_publisher ?? "")),
  ]);
  element.addEventListener("toggle", () => {
    opened();
    element.lastElementChild?.replaceChildren(
      h("div", { class: "columns" },
        listing(brief(text), "The event"),
        facts(Object.entries(properties).sort().map(([name, value]) => [name, String(value)]))),
      h("div", { class: "row" }, h("button", { onclick: () => openInPlayground(indented(text)) }, "Open in the playground")));
  }, { once: true });
  return element;
}
