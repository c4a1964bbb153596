/** Lists, adds and ends silences. */
/** @import { Silence } from "../answers.js" */
import { post } from "../api.js";
import { h } from "../dom.js";
import { number, time } from "../words.js";
import { ask } from "./dialogs.js";
import { badge, choice, field, table } from "./layout.js";
import { empty, notice, toast } from "./notices.js";

/** @param {Silence[]} silences @param {boolean} administers @param {() => unknown} changed @returns {HTMLElement} */
export function silenceTable(silences, administers, changed) {
  /** @param {Silence} silence */
  const end = ({ rule, id, where }) => ask({
    title: "End this silence?",
    verb: "End it",
    content: h("p", {}, "Alerts where ", h("code", {}, where), " will count again."),
    deed: () => post("/silences/remove", { rule, id }).then(changed),
  });
  return silences.length === 0
    ? empty("Nothing is silenced", "A silence mutes the alerts that fit a selector for a while, as during planned work.")
    : table(silences, ({ rule, id }) => `${rule} ${id}`, [
      ["Where", (each) => [h("code", {}, each.where), h("small", {}, `${each.rule} · ${each.id}`)]],
      ["State", ({ state }) => badge(state === "active" ? "info" : "plain", state)],
      ["Alerts", (each) => number(each.alerts), "number"],
      ["Until", (each) => time(each.until), "tight"],
      ["Why", (each) => [each.comment, h("small", {}, each.author)]],
      ["Actions", (each) => administers && h("button", { onclick: () => end(each) }, "End…"), "actions"],
    ]);
}

/** @param {string[]} rules @param {string} chosen @param {string} selector @param {() => unknown} changed @returns {void} */
export function addSilence(rules, chosen, selector, changed) {
  const rule = choice(rules.map((name) => [name, name]), chosen);
  const where = h("input", { name: "where", class: "mono", value: selector, required: true, placeholder: "host = 'db1'" });
  const duration = h("input", { name: "duration", value: "2h", required: true });
  const comment = h("input", { name: "comment" });
  ask({
    title: "Silence alerts",
    verb: "Silence",
    content: [field("Where", where), h("div", { class: "row fields" }, field("For, by the rule's clock", duration), field("Rule", rule, "wide")), field("Why", comment)],
    async deed() {
      await post("/silences", { rule: rule.value, where: where.value, duration: duration.value, comment: comment.value });
      toast(notice("good", "The silence holds."));
      changed();
    },
  });
}
