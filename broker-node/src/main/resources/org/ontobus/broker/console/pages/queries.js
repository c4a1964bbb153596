/** @import { Query, Table } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
import { get, getIfAllowed } from "../api.js";
import { h } from "../dom.js";
import { badge, card, table } from "../parts/layout.js";
import { empty, failure } from "../parts/notices.js";
import { remember } from "../visit.js";
import { watch } from "../watching.js";
import { count, number, sentence, shorten } from "../words.js";

const MOST_ROWS = 100;

/** @param {Visit} visit @returns {Child} */
export function queries({ signal, parameters }) {
  let wanted = parameters.get("name") ?? "";

  async function load() {
    /** @type {[{queries: Query[]}, {tables: Table[]}]} */
    const [{ queries: all }, { tables }] = await Promise.all([get("/queries"), getIfAllowed("/tables", {}, { tables: [] })]);
    const chosen = all.find((query) => query.name === wanted) ?? all.at(0);
    wanted = chosen?.name ?? "";
    const stored = chosen && await get("/queries/results", { name: wanted }).then(({ rows }) => results(rows), failure);
    return { all, tables, chosen, stored };
  }

  /** @param {Query} query */
  const chooser = ({ name }) => h("button", {
    class: "link",
    "aria-pressed": String(name === wanted),
    onclick() {
      wanted = name;
      remember({ name });
      page.refresh();
    },
  }, name);

  const page = watch(signal, load, ({ all, tables, chosen, stored }) => [
    card(count(all.length, "query", "queries"), all.length > MOST_ROWS && h("span", { class: "faint" }, `The first ${MOST_ROWS} are shown`),
      all.length === 0
        ? empty("No query runs yet", "Add one, and its rows are kept here:", "ontobus query add NAME \"SELECT * FROM TYPE STORE = 30 minutes\"")
        : table(all.slice(0, MOST_ROWS), (query) => query.name, [
          ["Query", (query) => [
            chooser(query),
            h("div", {}, h("code", {}, query.text)),
            query.problem && h("small", { class: "bad" }, sentence(query.problem)),
          ]],
          ["State", ({ state, node }) => [badge(state === "running" ? "good" : "warn", state), h("small", {}, `on ${node}`)], "tight"],
          ["Rows", (query) => number(query.rows), "number"],
          ["Stored", (query) => number(query.stored), "number"],
          ["Errors", (query) => number(query.errors), "number"],
        ])),
    chosen && card(`The stored rows of ${chosen.name}`, null, stored),
    tables.length > 0 && card("Tables", null, table(tables, (each) => each.name, [
      ["Table", (each) => each.name],
      ["Columns", (each) => each.columns.join(", ")],
      ["Rows", (each) => number(each.rows), "number"],
    ])),
  ]);
  return page.element;
}

/** @param {Record<string, unknown>[]} rows @returns {Child} */
function results(rows) {
  const shown = rows.slice(0, MOST_ROWS);
  const keys = [...new Set(shown.flatMap(Object.keys))];
  const text = (/** @type {unknown} */ value) => shorten(typeof value === "string" ? value : JSON.stringify(value) ?? "", 200);
  return rows.length === 0
    ? empty("It holds no rows", "A query keeps rows only as its STORE clause says.")
    : [
      table(shown, (_, i) => String(i), keys.map((key) => [key, (row) => text(row[key])])),
      rows.length > shown.length && h("p", { class: "faint" }, `And ${count(rows.length - shown.length, "more row")}.`),
    ];
}
