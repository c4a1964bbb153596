/** Puts numbers, times and names into words. */

const WHOLE = new Intl.NumberFormat("en");
const ROUGH = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** @param {number} value @returns {string} */
export function number(value) {
  return WHOLE.format(value);
}

/** @param {number} value @param {string} noun @param {string} [plural] @returns {string} */
export function count(value, noun, plural = noun + "s") {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

/** @param {number | undefined} perSecond Undefined until it has been measured. @returns {string} */
export function rate(perSecond) {
  return perSecond === undefined ? "–/s" : `${ROUGH.format(perSecond)}/s`;
}

/** @param {number} value @returns {string} */
export function bytes(value) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, value)) / 10));
  return `${Number((value / 1024 ** power).toFixed(power === 0 ? 0 : 1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** In UTC, as the node's logs and commands have it. @param {string | number} instant @returns {string} */
export function time(instant) {
  const date = new Date(instant);
  return Number.isNaN(date.getTime()) ? String(instant) : date.toISOString().replace("T", " ").replace(/\.\d+Z$/, "Z");
}

/** @param {string} iri @returns {string} */
export function localName(iri) {
  return iri.slice(Math.max(iri.lastIndexOf("#"), iri.lastIndexOf("/"), iri.lastIndexOf(":")) + 1);
}

/** @param {string} text @param {number} most @returns {string} */
export function shorten(text, most) {
  return text.length <= most ? text : text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** The node's messages are phrases. @param {string} phrase @returns {string} */
export function sentence(phrase) {
  return phrase.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1));
}

/** An event's own values on one line. @param {string} jsonLd @returns {string} */
export function gist(jsonLd) {
  try {
    const values = Object.entries(JSON.parse(jsonLd))
      .filter(([key]) => !key.startsWith("@") && key !== "timestamp" && key !== "wasDerivedFrom")
      .map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
    return shorten(values.join("  ·  "), 300);
  } catch {
    return shorten(jsonLd.replace(/^(@prefix|PREFIX) .*$/gm, "").replace(/\s+/g, " ").trim(), 300);
  }
}

/** Indents JSON without parsing its numbers, which would lose digits. Other text stays. @param {string} text @returns {string} */
export function indented(text) {
  if (!text.startsWith("{") || text.trim().includes("\n")) {
    return text;
  }
  let depth = 0;
  const line = () => "\n" + "  ".repeat(Math.max(0, Math.min(depth, 32)));
  return text.replace(/"(?:[^"\\]|\\.)*"|\{\}|\[\]|[{}[\],:]|\s+/g, (token) => {
    if (token === "{" || token === "[") {
      depth++;
      return token + line();
    } else if (token === "}" || token === "]") {
      depth--;
      return line() + token;
    }
    return token === "," ? token + line() : token === ":" ? ": " : token.trim();
  });
}
