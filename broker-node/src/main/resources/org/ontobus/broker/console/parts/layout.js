/** What pages are made of. */
/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { address } from "../visit.js";
import { count, localName } from "../words.js";

const MOST_CHARACTERS = 100_000;

/** @typedef {"good" | "warn" | "bad" | "info" | "plain"} Tone */

/** @param {Child} title @param {Child} aside What stands beside the title. @param {...Child} content @returns {HTMLElement} */
export function card(title, aside, ...content) {
  return h("section", { class: "card" }, h("header", {}, h("h2", {}, title), h("div", { class: "row" }, aside)), content);
}

/** @param {string} label @param {HTMLElement} control @param {string} [width] @returns {HTMLElement} */
export function field(label, control, width = "") {
  return h("label", { class: `field ${width}` }, h("span", {}, label), control);
}

/** @param {[value: string, label: string][]} options @param {string | null} [chosen] @returns {HTMLSelectElement} */
export function choice(options, chosen) {
  return h("select", {}, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/** @param {Tone} tone @param {Child} text @returns {HTMLElement} */
export function badge(tone, text) {
  return h("span", { class: `badge ${tone}` }, text);
}

/** @param {string} text @param {string} label @returns {HTMLElement} */
export function listing(text, label) {
  const cut = text.length - MOST_CHARACTERS;
  return h("pre", { tabindex: 0, role: "group", "aria-label": label },
    text.slice(0, MOST_CHARACTERS),
    cut > 0 && h("em", { class: "faint" }, `\n… and ${count(cut, "more character")}`));
}

/** Those without a value are left out. @param {[string, Child][]} pairs @returns {HTMLElement} */
export function facts(pairs) {
  return h("dl", { class: "facts" }, pairs
    .filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value))
    .map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}

/** @param {string[]} iris @returns {Child} */
export function typeLinks(iris) {
  return iris.map((iri, i) => [i > 0 && ", ", h("a", { href: address("types", { type: iri }), title: iri }, localName(iri))]);
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row, index: number) => string} key
 * @param {[heading: string, cell: (row: Row) => Child, kind?: "number" | "actions" | "tight"][]} columns
 * @returns {HTMLElement}
 */
export function table(rows, key, columns) {
  return h("div", { class: "scroll" }, h("table", {},
    h("thead", {}, h("tr", {}, columns.map(([heading, , kind]) =>
      h("th", { scope: "col", class: kind }, h("span", { class: kind === "actions" && "unseen" }, heading))))),
    h("tbody", {}, rows.map((row, i) => h("tr", { "data-key": key(row, i) },
      columns.map(([, cell, kind]) => h("td", { class: kind }, cell(row))))))));
}

/** A line that unfolds. @param {string} key @param {Child} line @param {...Child} content @returns {HTMLElement} */
export function fold(key, line, ...content) {
  return h("details", { class: "fold", "data-key": key }, h("summary", {}, line), h("div", { class: "stack" }, content));
}
