import { svg } from "../dom.js";

/** A small plot of rates, from zero to their highest. @param {number[]} values Oldest first. @returns {SVGElement} */
export function sparkline(values) {
  const top = Math.max(1, ...values);
  const points = values.map((value, i) => `${(100 * i) / Math.max(1, values.length - 1)},${29 - (26 * value) / top}`);
  return svg("svg", { class: "sparkline", viewBox: "0 0 100 30", preserveAspectRatio: "none", "aria-hidden": "true" },
    values.length > 1 && [
      svg("polygon", { points: ["0,30", ...points, "100,30"].join(" ") }),
      svg("polyline", { points: points.join(" ") }),
    ]);
}
