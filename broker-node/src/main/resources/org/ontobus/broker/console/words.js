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

/** A consumer that gives no name has a long random one. @param {{ownName: string, durable: boolean}} subscription @returns {string} */
export function subscriptionName({ ownName, durable }) {
  return !durable && /^[0-9a-f-]{32,}$/.test(ownName) ? `Unnamed (${ownName.slice(0, 8)})` : ownName;
}
