/** Reads and shows the JSON of events, and keeps the digits of their numbers. */
import { shorten } from "./words.js";

/** A whole number that is too long for JavaScript becomes text. @param {string} json @returns {any} */
export function parsed(json) {
  /** @type {(key: string, value: unknown, context?: {source?: string}) => unknown} */
  const revive = (_, value, context) => (Number.isInteger(value) && !Number.isSafeInteger(value) ? context?.source ?? value : value);
  return JSON.parse(json, revive);
}

/** An event's own values on one line. @param {string} jsonLd @returns {string} */
export function gist(jsonLd) {
  try {
    const values = Object.entries(parsed(jsonLd))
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

/** For reading: indented, and without the context, which is longer than most events. @param {string} text @returns {string} */
export function brief(text) {
  return indented(text).replace(/^\{\n {2}"@context": \{\n.*?\n {2}\}/s, "{\n  \"@context\": {…}");
}
