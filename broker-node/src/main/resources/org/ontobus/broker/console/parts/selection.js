/** The fields that say what a subscription wants: a type and a filter. */
/** @import { Types } from "../answers.js" */
import { get } from "../api.js";
import { h, patch } from "../dom.js";
import { field } from "./layout.js";

/**
 * @param {URLSearchParams} parameters What they start with.
 * @returns {{fields: HTMLElement[], chosen: () => {type: string, filter: string}, selector: () => string}}
 */
export function selection(parameters) {
  const given = parameters.get("type") ?? "";
  const option = (/** @type {string} */ value, /** @type {string} */ label) =>
    h("option", { value, selected: value === given, "data-key": value }, label);
  const type = h("select", { name: "type" }, option("", "All types"), given !== "" && option(given, given));
  const filter = h("input", {
    name: "filter", class: "mono", value: parameters.get("filter") ?? "", spellcheck: "false", autocomplete: "off",
    placeholder: "size > 4 AND colour = 'red'   or   /*[size > 4]",
  });
  get("/types").then((/** @type {Types} */ { types }) => {
    const shared = (/** @type {string} */ name) => types.filter((each) => each.name === name).length > 1;
    patch(type,
      option("", "All types"),
      given !== "" && !types.some((each) => each.iri === given) && option(given, given),
      types.map((each) => option(each.iri, shared(each.name) ? `${each.name} (${each.iri})` : each.name)));
  }, () => {
    // The page's own request fails too, and says why.
  });
  return {
    fields: [field("Type", type), field("Filter, in SQL-92 or XPath", filter, "wide")],
    chosen: () => ({ type: type.value, filter: filter.value }),
    selector() {
      const text = filter.value.trim();
      return text.startsWith("/") ? `XPATH '${text.replaceAll("'", "''")}'` : text;
    },
  };
}
