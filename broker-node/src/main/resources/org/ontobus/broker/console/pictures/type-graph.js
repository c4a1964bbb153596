/** @import { Mapping, Type } from "../answers.js" */
import { h, svg } from "../dom.js";
import { shorten } from "../words.js";
import { arrowhead } from "./drawing.js";
import { layers } from "./layers.js";

const WIDTH = 132;
const HEIGHT = 32;
const COLUMN = 176;
const ROW = 46;
const MARGIN = 8;
const SWING = 44;
/** A wider graph is scrolled, since its names would get too small. */
const WIDEST_SHRUNK = 760;

/**
 * The types with their parents and mappings. It is one stop for Tab, and the arrow keys move within it.
 *
 * @param {Type[]} types @param {Mapping[]} mappings @param {string} chosen @param {(iri: string) => void} choose
 * @returns {HTMLElement}
 */
export function typeGraph(types, mappings, chosen, choose) {
  const places = layers(new Map(types.map((type) => [type.iri, type.parents])));
  const order = [...places.keys()];
  const at = (/** @type {string} */ iri) => {
    const { column, row } = places.get(iri) ?? { column: 0, row: 0 };
    return { x: MARGIN + column * COLUMN, y: MARGIN + HEIGHT / 2 + row * ROW };
  };
  const drawnMappings = mappings.filter(({ from, to }) => places.has(from) && places.has(to));
  const width = Math.max(...order.map((iri) => at(iri).x)) + WIDTH + MARGIN + (drawnMappings.some(({ from, to }) => at(to).x <= at(from).x) ? SWING : 0);
  const height = Math.max(...order.map((iri) => at(iri).y)) + HEIGHT / 2 + MARGIN;
  const stop = places.has(chosen) ? chosen : order[0];

  /** @param {Type} type @param {string} parent */
  function descent(type, parent) {
    const [from, to] = [at(parent), at(type.iri)];
    const middle = (from.x + WIDTH + to.x) / 2;
    return svg("path", {
      class: [type.iri, parent].includes(chosen) ? "edge near" : "edge",
      d: `M${from.x + WIDTH},${from.y} C${middle},${from.y} ${middle},${to.y} ${to.x},${to.y}`,
    });
  }

  /** @param {Mapping} mapping */
  function mapped(mapping) {
    const [from, to] = [at(mapping.from), at(mapping.to)];
    const [end, bend] = to.x > from.x ? [to.x + 2, to.x - SWING] : [to.x + WIDTH, to.x + WIDTH + SWING];
    const y = to.y + (from.y < to.y ? -8 : 8);
    return svg("path", {
      class: "edge mapping",
      "marker-end": "url(#mapped)",
      d: `M${from.x + WIDTH},${from.y + 6} C${from.x + WIDTH + SWING},${from.y + 6} ${bend},${y} ${end},${y}`,
    }, svg("title", {}, `Mapped by ${mapping.statedAt}`));
  }

  /** @param {KeyboardEvent} event @param {Type} type */
  function move(event, type) {
    const index = order.indexOf(type.iri);
    /** @type {Record<string, string | undefined>} */
    const targets = {
      ArrowDown: order[index + 1],
      ArrowUp: order[index - 1],
      ArrowLeft: type.parents[0],
      ArrowRight: types.find((each) => each.parents.includes(type.iri))?.iri,
      Enter: type.iri,
      " ": type.iri,
    };
    const target = targets[event.key];
    if (target !== undefined) {
      event.preventDefault();
      /** @type {SVGElement | null} */ (document.querySelector(`g[data-key="${CSS.escape(target)}"]`))?.focus();
      choose(target);
    }
  }

  /** @param {Type} type */
  const box = (type) => svg("g", {
    class: type.source ? "type source" : "type",
    "data-key": type.iri,
    transform: `translate(${at(type.iri).x},${at(type.iri).y})`,
    role: "button",
    tabindex: type.iri === stop ? 0 : -1,
    "aria-label": type.name,
    "aria-pressed": String(type.iri === chosen),
    onclick: () => choose(type.iri),
    onkeydown: (event) => move(event, type),
  },
  svg("title", {}, type.iri),
  svg("rect", { y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: type.source ? 4 : HEIGHT / 2 }),
  svg("text", { x: WIDTH / 2 }, shorten(type.name, 17)));

  return h("figure", {},
    h("div", { class: "scroll tall" }, svg("svg", {
      class: width > WIDEST_SHRUNK ? "graph" : "graph fitted", width, height, viewBox: `0 0 ${width} ${height}`,
      role: "group", "aria-label": "The types. Arrow keys move among them.",
    },
      arrowhead("mapped", "mapping"),
      svg("g", {}, types.map((type) => type.parents.filter((parent) => places.has(parent)).map((parent) => descent(type, parent)))),
      svg("g", {}, drawnMappings.map(mapped)),
      types.map(box))),
    h("figcaption", { class: "legend" },
      h("span", { class: "shared" }, "shared type"),
      h("span", { class: "source" }, "a source's type"),
      h("span", { class: "descent" }, "subtype"),
      h("span", { class: "mapping" }, "mapping")));
}
