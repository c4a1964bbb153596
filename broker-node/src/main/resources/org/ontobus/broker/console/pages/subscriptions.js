/** @import { Status, Subscription } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
/** @import { Watched } from "../watching.js" */
import { Failure, get, post } from "../api.js";
import { h } from "../dom.js";
import { ask } from "../parts/dialogs.js";
import { badge, card, choice, field, table, typeLinks } from "../parts/layout.js";
import { empty, notice, toast } from "../parts/notices.js";
import { Rates } from "../rates.js";
import { address, may } from "../visit.js";
import { afterTyping, watch } from "../watching.js";
import { bytes, count, number, rate, sentence, subscriptionName } from "../words.js";

/** @param {Visit} visit @returns {Child} */
export function subscriptions(visit) {
  const name = h("input", { type: "search", placeholder: "Any part of it" });
  const order = choice([["backlog", "Longest backlog"], ["matches", "Most matches"], ["errors", "Most errors"], ["name", "Name"]]);
  const rates = new Rates();

  /** @param {Subscription} subscription @param {"Purge" | "Remove"} verb */
  const button = (subscription, verb) => h("button", {
    "aria-label": `${verb} ${subscription.ownName}`,
    onclick: () => change(subscription, verb, page.refresh),
  }, verb + "…");

  /** @type {() => Promise<Status>} */
  const load = () => get("/status", { name: name.value.trim(), sort: order.value, limit: 100 });
  /** @type {Watched} */
  const page = watch(visit.signal, load, (status) => {
    const listed = status.subscriptions;
    rates.note(listed.map((each) => [each.name, each.matches]));
    return card(
      listed.length < status.selected ? `The first ${listed.length} of ${number(status.selected)}` : count(listed.length, "subscription"),
      null,
      listed.length > 0
        ? table(listed, (each) => each.name, [
          ["Subscription", identity],
          ["Wants", wants],
          ["Matched", (each) => [number(each.matches), h("small", {}, rate(rates.now(each.name)))], "number"],
          ["Backlog", backlog, "number"],
          ["Actions", (each) => [
            h("a", { class: "button", href: address("playground", { type: each.type, filter: each.selector }) }, "Try"),
            may(visit, "administer") && [button(each, "Purge"), each.durable && button(each, "Remove")],
          ], "actions"],
        ])
        : name.value.trim() !== ""
          ? empty("No subscription has such a name", "Those of other nodes are in those nodes' consoles.")
          : empty("Nobody subscribes here yet", "Any JMS client can, or the command:", "ontobus subscribe TYPE --durable NAME"));
  });
  return [h("div", { class: "row fields", oninput: afterTyping(page.refresh) }, field("Name", name), field("Order", order)), page.element];
}

/** @param {Subscription} subscription @returns {Child} */
function identity({ name, ownName, owner, durable }) {
  return [
    h("strong", { title: name }, subscriptionName({ ownName, durable })),
    h("small", {}, durable ? "durable" : "while connected", owner && ` · ${owner}`),
  ];
}

/** @param {Subscription} subscription @returns {Child} */
function wants({ type, channel, selector, format, errors, lastError, warnings }) {
  return [
    typeLinks([type]), channel && [" on ", h("code", {}, channel)], h("span", { class: "faint" }, ` as ${format}`),
    selector && h("div", {}, h("code", {}, selector)),
    errors > 0 && h("small", { class: "bad" }, `${count(errors, "error")}; the last: ${lastError}`),
    warnings.map((warning) => h("small", { class: "warn" }, sentence(warning))),
  ];
}

/** @param {Subscription} subscription @returns {Child} */
function backlog({ backlog: events, load }) {
  return [
    load.paging && [badge("info", "paged"), " "],
    number(events),
    h("small", {},
      `${bytes(load.bytes)} `,
      h("meter", { max: 100, low: 60, high: 90, optimum: 0, value: load.percent, "aria-label": "Share of its limit", title: `${load.percent}% of its limit` })),
    load.dropped > 0 && h("small", { class: "bad" }, `${number(load.dropped)} dropped`),
  ];
}

/** @param {Subscription} subscription @param {"Purge" | "Remove"} verb @param {() => unknown} done @returns {void} */
function change({ name, ownName, backlog: events }, verb, done) {
  ask({
    title: `${verb} ${ownName}?`,
    verb,
    grave: true,
    content: h("p", {},
      `Its backlog, which is ${count(events, "event")} at this node, is lost for good on every node. `,
      verb === "Purge" ? "The subscription stays." : "The subscription ends."),
    async deed() {
      /** @type {{parts: {problem: string}[]}} */
      const { parts } = await post(`/subscriptions/${verb.toLowerCase()}`, { name });
      done();
      const left = parts.map((part) => part.problem).filter(Boolean);
      if (left.length > 0) {
        throw new Failure(207, left.join("; "));
      }
      toast(notice("good", `${verb}d ${ownName}.`));
    },
  });
}
