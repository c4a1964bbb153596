/** @import { Incidents, Rejections, Status } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
import { get, getIfAllowed } from "../api.js";
import { h } from "../dom.js";
import { badge, card, facts, table, typeLinks } from "../parts/layout.js";
import { empty, notice } from "../parts/notices.js";
import { sparkline } from "../pictures/sparkline.js";
import { Rates } from "../rates.js";
import { address } from "../visit.js";
import { watch } from "../watching.js";
import { bytes, count, number, rate, sentence, subscriptionName } from "../words.js";

/** @param {Visit} visit @returns {Child} */
export function overview({ signal }) {
  const rates = new Rates();
  /** @type {() => Promise<[Status, Incidents, Rejections]>} */
  const load = () => Promise.all([
    get("/status", { sort: "backlog", limit: 5 }),
    getIfAllowed("/incidents", { limit: 0 }, { rules: [] }),
    getIfAllowed("/rejected", { limit: 0 }, { count: 0 }),
  ]);
  return watch(signal, load, ([status, incidents, rejected]) => {
    const { accepted, refused } = status.events;
    const open = incidents.rules.reduce((sum, rule) => sum + rule.open, 0);
    rates.note([["accepted", accepted], ["refused", refused]]);
    return [
      h("div", { class: "tiles" },
        tile("live", "Events published here", rate(rates.now("accepted")), `${number(accepted)} since the start`, rates.history("accepted")),
        tile("rejected", "Messages refused", rate(rates.now("refused")), `${number(refused)} since the start`, rates.history("refused")),
        tile("subscriptions", "Subscriptions", number(status.subscriptionCount), "at this node"),
        tile("incidents", "Open incidents", number(open), `from ${count(incidents.rules.length, "rule")}`)),
      h("div", { class: "columns level" }, card("Needs a look", null, worries(status, rejected.count)), node(status)),
      card("Longest backlogs", h("a", { href: address("subscriptions") }, "All subscriptions"), backlogs(status)),
    ];
  }).element;
}

/** @param {string} page @param {string} title @param {string} figure @param {string} note @param {number[]} [history] @returns {HTMLElement} */
function tile(page, title, figure, note, history) {
  return h("a", { class: "card tile", href: address(page) },
    h("span", {}, title), h("strong", {}, figure), h("small", {}, note), history && sparkline(history));
}

/** @param {Status} status @param {number} rejected @returns {Child} */
function worries({ grid, pressure, rules }, rejected) {
  /** @type {[page: string, text: string | false][]} */
  const all = [
    ["grid", grid.retired && "This node is retired, and takes no events"],
    ["rules", rules.failure],
    ["rejected", rejected > 0 && `${count(rejected, "rejected message waits", "rejected messages wait")} to be mended or resent`],
    ["subscriptions", pressure.dead > 0 && `ontobus.dead holds ${count(pressure.dead, "message")} that no consumer could take`],
  ];
  grid.nodes.forEach((each) => all.push(["grid", !each.reachable && `The node ${each.name} is out of touch`]));
  grid.links.forEach((link) => all.push(["grid", link.stuck && `The link to ${link.to} is stuck`]));
  grid.warnings.forEach((warning) => all.push(["grid", warning]));
  pressure.warnings.forEach((warning) => all.push(["subscriptions", warning]));
  rules.rules.forEach(({ progress }) => all.push(["rules", progress.suspension && `The rule ${progress.name} is suspended`]));
  const shown = all.flatMap(([page, text]) => (text ? [notice("warn", h("a", { href: address(page) }, sentence(text)))] : []));
  return shown.length > 0
    ? h("div", { class: "stack tight" }, shown)
    : empty("All is well", "Refused events, full backlogs, suspended rules and lost nodes would show here.");
}

/** @param {Status} status @returns {HTMLElement} */
function node({ name, healthy, ontology, events, grid, pressure, rules }) {
  return card(`The node “${name}”`, healthy ? badge("good", "healthy") : badge("bad", "not healthy"), facts([
    ["Grid", grid.nodes.length > 1 && `${grid.nodes.filter((each) => each.reachable).length} of ${grid.nodes.length} nodes in touch`],
    ["Ontology", h("code", {}, ontology)],
    ["Rules", `${number(rules.rules.length)}, with ${count(rules.backlog, "event")} waiting`],
    ["Wanted by nobody", count(events.unmatched, "event")],
    ["Repeats left out", count(events.repeated, "event")],
    ["Free disk", pressure.diskFree > 0 && bytes(pressure.diskFree)],
  ]));
}

/** @param {Status} status @returns {HTMLElement} */
function backlogs({ subscriptions }) {
  return subscriptions.length === 0
    ? empty("Nobody subscribes here yet", "Any JMS client can, or the command:", "ontobus subscribe TYPE --durable NAME")
    : table(subscriptions, (each) => each.name, [
      ["Subscription", subscriptionName],
      ["Type", (each) => typeLinks([each.type])],
      ["Matched", (each) => number(each.matches), "number"],
      ["Backlog", (each) => number(each.backlog), "number"],
    ]);
}
