/** The strokes that pictures share. */
import { svg } from "../dom.js";
import { shorten } from "../words.js";

/** @typedef {{x: number, y: number}} Point */

export const RADIUS = 24;

const GLYPHS = {
  node: "M-9,-9h18v7h-18zM-9,2h18v7h-18zM-5,-5.5h1M-5,5.5h1",
  gateway: "M0,-3v13M-5,-8a7,7 0 0 0 0,10M5,-8a7,7 0 0 1 0,10M-9,-11a12,12 0 0 0 0,16M9,-11a12,12 0 0 1 0,16",
  peer: "M-6,-5h12v16h-12zM3,-5v-7M-2,0h4",
};

/** @param {string} id @param {string} kind @returns {SVGElement} */
export function arrowhead(id, kind) {
  return svg("marker", { id, class: kind, viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto" },
    svg("path", { d: "M0,0L10,5L0,10z" }));
}

/**
 * A station with its name and notes, below it or above.
 *
 * @param {Point} at @param {keyof GLYPHS} kind @param {boolean} present @param {string} name @param {string[]} notes @param {boolean} [above]
 * @returns {SVGElement}
 */
export function station({ x, y }, kind, present, name, notes, above = false) {
  const top = above ? -RADIUS - 14 - 16 * notes.length : RADIUS + 14;
  return svg("g", { class: present ? "station" : "station away", transform: `translate(${x},${y})` },
    svg("title", {}, name),
    svg("circle", { r: RADIUS }),
    svg("path", { d: GLYPHS[kind] }),
    svg("text", { y: top, class: "name" }, shorten(name, 18)),
    notes.map((note, i) => svg("text", { y: top + 16 * (i + 1) }, note)));
}

/**
 * One direction of a link, which bows to its own side. It is thicker the more it carries.
 *
 * @param {Point} from @param {Point} to @param {"up" | "down"} state @param {number | undefined} perSecond @param {string} label
 * @returns {SVGElement}
 */
export function flow(from, to, state, perSecond, label) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const point = (/** @type {number} */ along, /** @type {number} */ aside) =>
    ({ x: from.x + dx * along + dy * aside, y: from.y + dy * along - dx * aside });
  const [start, bend, end, text] = [point(RADIUS + 3, 6), point(length / 2, 24), point(length - RADIUS - 3, 6), point(length / 2, 27 + 10 * Math.abs(dy))];
  const kind = state === "down" ? "broken" : perSecond ? "busy" : "idle";
  return svg("g", { class: `flow ${kind}` },
    svg("path", {
      d: `M${start.x},${start.y} Q${bend.x},${bend.y} ${end.x},${end.y}`,
      "stroke-width": 1.5 + Math.min(3, Math.log10(1 + (perSecond ?? 0))),
      "marker-end": `url(#${kind})`,
    }),
    svg("text", text, label));
}
