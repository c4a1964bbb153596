/** @import { Causes, Incident, Incidents, Silence } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
/** @import { Watched } from "../watching.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { brief, gist } from "../json.js";
import { badge, card, fold, listing, table } from "../parts/layout.js";
import { empty, failure, notice } from "../parts/notices.js";
import { addSilence, silenceTable } from "../parts/silences.js";
import { may, remember } from "../visit.js";
import { watch } from "../watching.js";
import { count, number, sentence, time } from "../words.js";

/** @typedef {Incident & {rule: string}} Open */

/** @param {Visit} visit @returns {Child} */
export function incidents(visit) {
  let wanted = visit.parameters.get("id") ?? "";
  const administers = may(visit, "administer");

  async function load() {
    /** @type {[Incidents, {silences: Silence[]}]} */
    const [all, { silences }] = await Promise.all([get("/incidents"), get("/silences")]);
    const open = all.rules.flatMap(({ rule, incidents: some }) => some.map((incident) => ({ ...incident, rule })));
    const chosen = open.find((incident) => incident.incidentId === wanted) ?? open.at(0);
    wanted = chosen?.incidentId ?? "";
    const behind = chosen && await get("/incidents/events", { rule: chosen.rule, id: chosen.incidentId }).then(causes, failure);
    return { all, silences, open, chosen, behind };
  }

  /** @param {Open} incident */
  const chooser = (incident) => h("button", {
    class: "link",
    "aria-pressed": String(incident.incidentId === wanted),
    onclick() {
      wanted = incident.incidentId;
      remember({ id: wanted });
      page.refresh();
    },
  }, title(incident));

  /** @type {Watched} */
  const page = watch(visit.signal, load, ({ all, silences, open, chosen, behind }) => {
    const rules = all.rules.map(({ rule }) => rule);
    const total = all.rules.reduce((sum, rule) => sum + rule.open, 0);
    /** @param {string} label @param {string} rule @param {string} where */
    const silencer = (label, rule, where) => administers && h("button", { onclick: () => addSilence(rules, rule, where, page.refresh) }, label);
    return [
      all.unavailable.map((reason) => notice("warn", sentence(reason))),
      card(total > open.length ? `The worst ${open.length} of ${number(total)}` : count(total, "open incident"), null,
        open.length > 0
          ? table(open, (each) => each.incidentId, [
            ["Incident", (each) => [chooser(each), h("small", {}, `${each.rule} · ${each.incidentId}`)]],
            ["State", ({ state, revision }) => [
              badge(state === "firing" ? "bad" : state === "pending" ? "warn" : "plain", state),
              revision > 0 && h("small", {}, `revision ${revision}`),
            ], "tight"],
            ["Severity", (each) => each.severity],
            ["Events", (each) => [number(each.count), each.muted > 0 && h("small", {}, `${count(each.muted, "alert")} muted`)], "number"],
            ["First seen", (each) => time(each.firstSeen), "tight"],
            ["Last seen", (each) => time(each.lastSeen), "tight"],
            ["Actions", (each) => silencer("Silence…", each.rule, each.where), "actions"],
          ])
          : rules.length > 0
            ? empty("All is quiet", `No incident is open in ${rules.join(", ")}.`)
            : empty("No rule makes incidents yet", "Two lines are enough: “from TYPE” and “group by PROPERTY”.", "ontobus rule add NAME.incidents")),
      chosen && h("div", { "data-key": "behind" }, card(`The events behind ${title(chosen)}`,
        h("span", { class: "faint" }, "The latest first"), behind)),
      rules.length > 0 && h("div", { "data-key": "silences" }, card("Silences",
        silencer("Add a silence…", rules[0], ""), silenceTable(silences, administers, page.refresh))),
    ];
  });
  return page.element;
}

/** @param {Open} incident @returns {string} */
function title(incident) {
  return incident.groupKey || incident.rule;
}

/** @param {Causes} answer @returns {Child} */
function causes({ events, forgotten }) {
  return h("div", { class: "folds short", id: "causes" },
    events.map((event) => fold(event.id,
      [
        h("time", {}, time(event.time)),
        badge("info", event.type),
        h("span", { class: "gist" }, gist(event.text)),
        h("span", { class: "faint" }, `${event.publisher} at ${event.node}`),
      ],
      listing(brief(event.text), "The event"))),
    forgotten.length > 0 && fold("forgotten",
      h("span", { class: "faint" }, `${count(forgotten.length, "event")} of which only the identity is still known`),
      listing(forgotten.join("\n"), "The identities")));
}
