/** @import { Rule, Rules } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
/** @import { Watched } from "../watching.js" */
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { badge, card, listing, table, typeLinks } from "../parts/layout.js";
import { attempt, empty, failure, notice } from "../parts/notices.js";
import { Rates } from "../rates.js";
import { may, remember } from "../visit.js";
import { watch } from "../watching.js";
import { count, number, rate, sentence, time } from "../words.js";

/** @param {Visit} visit @returns {Child} */
export function rules(visit) {
  let wanted = visit.parameters.get("name") ?? "";
  const rates = new Rates();

  async function load() {
    /** @type {Rules} */
    const all = await get("/rules");
    const chosen = all.rules.find((rule) => rule.progress.name === wanted) ?? all.rules.at(0);
    wanted = chosen?.progress.name ?? "";
    const text = chosen && await get("/rules/file", { name: wanted }).then((file) => listing(file.text, "The rule"), failure);
    return { all, chosen, text };
  }

  /** @param {Rule} rule */
  const chooser = ({ progress: { name } }) => h("button", {
    class: "link",
    "aria-pressed": String(name === wanted),
    onclick() {
      wanted = name;
      remember({ name });
      page.refresh();
    },
  }, name);

  /** @param {Rule} rule */
  const resumer = (rule) => may(visit, "administer") && rule.progress.suspension &&
    h("button", { onclick: () => attempt(() => post("/rules/resume", { names: [rule.progress.name] }).then(page.refresh)) }, "Resume");

  /** @type {Watched} */
  const page = watch(visit.signal, load, ({ all, chosen, text }) => {
    rates.note(all.rules.map(({ progress }) => [progress.name, progress.taken]));
    return [
      all.failure && notice("bad", `The rules stand still: ${all.failure}`),
      card(count(all.rules.length, "rule"), all.backlog > 0 && h("span", { class: "faint" }, `${count(all.backlog, "event")} waiting`),
        all.rules.length === 0
          ? empty("No rule runs yet", "A rule is a file of incidents, a pattern, or EPL.", "ontobus rule add FILE")
          : table(all.rules, (rule) => rule.progress.name, [
            ["Rule", (rule) => [chooser(rule), h("small", {}, `${rule.language} · version ${rule.version}`)]],
            ["State", state],
            ["Makes", (rule) => [typeLinks(rule.outputs), h("small", {}, "from ", typeLinks(rule.inputs))]],
            ["Taken", ({ progress }) => [number(progress.taken), h("small", {}, rate(rates.now(progress.name)))], "number"],
            ["Derived", ({ progress }) => number(progress.derived), "number"],
            ["Late", ({ progress }) => number(progress.late), "number"],
            ["Errors", ({ progress }) => number(progress.errors), "number"],
            ["Its clock", ({ progress }) => time(progress.clock) || "not started", "tight"],
            ["Actions", resumer, "actions"],
          ])),
      chosen && card(`${chosen.progress.name}.${chosen.language}`, null,
        chosen.progress.suspension && notice("bad", `It is suspended: ${chosen.progress.suspension}`),
        chosen.progress.lastError && notice("warn", sentence(`the last error: ${chosen.progress.lastError}`)),
        text),
    ];
  });
  return page.element;
}

/** @param {Rule} rule @returns {Child} */
function state({ progress, homes }) {
  const word = progress.suspension ? "suspended" : homes.find((home) => home.state !== "running")?.state ?? "running";
  return [
    badge(word === "running" ? "good" : word === "starting" ? "warn" : "bad", word),
    homes.length > 0 && h("small", {}, `on ${homes.map((home) => home.node).join(", ")}`),
  ];
}
