/** @import { Property, Type, Types } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { badge, card, facts, table, typeLinks } from "../parts/layout.js";
import { empty, notice } from "../parts/notices.js";
import { typeGraph } from "../pictures/type-graph.js";
import { address, remember } from "../visit.js";
import { afterTyping, watch } from "../watching.js";
import { count, localName } from "../words.js";

const MOST_DRAWN = 150;
const CORE = "urn:ontobus:core#";

/** @param {Visit} visit @returns {Child} */
export function types({ signal, parameters }) {
  let wanted = parameters.get("type") ?? "";
  const search = h("input", { type: "search", placeholder: "Find a type", "aria-label": "Find a type" });

  async function load() {
    /** @type {Types} */
    const all = await get("/types");
    const type = all.types.find((each) => each.iri === wanted || each.name === wanted) ?? central(all.types);
    /** @type {Property[]} */
    const properties = type ? (await get("/types/properties", { type: type.iri })).properties : [];
    return { all, type, properties };
  }

  /** @param {string} iri */
  function choose(iri) {
    wanted = iri;
    remember({ type: iri });
    page.refresh();
  }

  const page = watch(signal, load, ({ all, type, properties }) => {
    if (!type) {
      return card("Type graph", null, empty("There are no types for you to read", "Ask an operator for the right to subscribe."));
    }
    const found = matching(all.types, search.value.trim().toLowerCase());
    const drawn = withAncestors(found.slice(0, MOST_DRAWN), all.types);
    return [
      wanted !== "" && wanted !== type.iri && wanted !== type.name && notice("warn", "There is no type ", h("code", {}, wanted), " to show."),
      all.types.every((each) => each.iri.startsWith(CORE)) &&
        notice("info", "These are only the built-in types. Load your own with ", h("code", {}, "ontobus schema add FILE"), "."),
      h("div", { class: "columns" },
        card("Type graph",
          h("span", { class: "faint" }, found.length > MOST_DRAWN
            ? `${MOST_DRAWN} of ${count(found.length, "type")}; search for the others`
            : count(found.length, "type")),
          found.length === 0 ? empty("No type has such a name", "Try a part of its name or IRI.") : typeGraph(drawn, all.mappings, type.iri, choose)),
        details(type, properties, all)),
    ];
  });
  search.oninput = afterTyping(page.refresh);
  return [h("div", { class: "row" }, search), page.element];
}

/** The user's own type with the most subtypes. @param {Type[]} all @returns {Type | undefined} */
function central(all) {
  const parents = all.flatMap((type) => type.parents);
  const weight = (/** @type {Type} */ type) => (type.iri.startsWith(CORE) ? -1 : parents.filter((iri) => iri === type.iri).length);
  return all.map((type) => ({ type, weight: weight(type) })).sort((a, b) => b.weight - a.weight)[0]?.type;
}

/** @param {Type[]} all @param {string} text @returns {Type[]} */
function matching(all, text) {
  return all.filter((type) => [type.iri, ...type.equivalents].some((iri) => iri.toLowerCase().includes(text)));
}

/** @param {Type[]} some @param {Type[]} all @returns {Type[]} */
function withAncestors(some, all) {
  const byIri = new Map(all.map((type) => [type.iri, type]));
  const iris = new Set(some.map((type) => type.iri));
  iris.forEach((iri) => byIri.get(iri)?.parents.forEach((parent) => iris.add(parent)));
  return all.filter((type) => iris.has(type.iri));
}

/** @param {Type} type @param {Property[]} properties @param {Types} all @returns {HTMLElement} */
function details(type, properties, { types: others, mappings }) {
  const mapped = (/** @type {"from" | "to"} */ end, /** @type {"from" | "to"} */ other) => mappings
    .filter((mapping) => mapping[end] === type.iri)
    .map((mapping) => h("div", {}, typeLinks([mapping[other]]), h("span", { class: "faint" }, ` by ${mapping.statedAt}`)));
  const rows = flatten(properties, "");
  return card(type.name,
    [
      h("a", { class: "button", href: address("live", { type: type.iri }) }, "Watch"),
      h("a", { class: "button", href: address("playground", { type: type.iri }) }, "Try a filter"),
    ],
    type.comment && h("p", {}, type.comment),
    facts([
      ["IRI", h("code", {}, type.iri)],
      ["Also named", type.equivalents.map((iri) => h("div", {}, h("code", {}, iri)))],
      ["Subtype of", typeLinks(type.parents)],
      ["Subtypes", typeLinks(others.filter((each) => each.parents.includes(type.iri)).map((each) => each.iri))],
      ["Mapped to", mapped("from", "to")],
      ["Mapped from", mapped("to", "from")],
      ["Key", type.key.join(", ")],
      ["Validation", type.validation],
    ]),
    table(rows, ({ path }) => path, [
      ["Property", ({ path, property }) => [
        h("code", { title: property.iri }, path),
        property.inheritedFrom && h("small", {}, `from ${property.inheritedFrom}`),
      ]],
      ["Holds", ({ property }) => [
        property.datatypes.join(" or ") || (property.properties.length > 0 ? "properties" : "any value"), " ",
        property.repeats && badge("plain", "repeats"),
        property.values.length > 0 && h("small", {}, property.values.join(", ")),
      ]],
      [rows.some(({ property }) => property.aliases.length > 0) ? "Sources call it" : "", ({ property }) => property.aliases.map((iri) =>
        [h("code", { class: "chip", title: iri }, localName(iri)), " "])],
    ]));
}

/** @param {Property[]} properties @param {string} prefix @returns {{path: string, property: Property}[]} */
function flatten(properties, prefix) {
  return properties.flatMap((property) =>
    [{ path: prefix + property.name, property }, ...flatten(property.properties, `${prefix}${property.name}/`)]);
}
