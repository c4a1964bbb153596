/** @import { Gateway, GridMap, GridNode } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../visit.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { badge, card, fold, table } from "../parts/layout.js";
import { empty } from "../parts/notices.js";
import { counterKey, gridPicture, linkKey, meshPicture, nodeKey, peerKey } from "../pictures/networks.js";
import { Rates } from "../rates.js";
import { watch } from "../watching.js";
import { bytes, count, number, rate } from "../words.js";

/** A gateway reports every two seconds. */
const SILENT_AFTER_MS = 10_000;

/** @param {Visit} visit @returns {Child} */
export function grid({ signal }) {
  const rates = new Rates();
  return watch(signal, () => get("/grid/map"), (/** @type {GridMap} */ map) => {
    rates.note(map.nodes.filter((node) => node.answers).flatMap(totals));
    const meshes = map.nodes.flatMap((node) => node.gateways.map((gateway) => mesh(node, gateway, rates)));
    return h("div", { class: "columns" },
      nodes(map, rates),
      meshes.length > 0
        ? meshes
        : card("Mesh", null, empty("No gateway reports a mesh", "A gateway joins peers on a radio network to this grid.", "ontobus manet gateway --data DIR")));
  }).element;
}

/** @param {GridNode} node @returns {[string, number][]} */
function totals(node) {
  /** @type {[string, number][]} */
  const all = [[nodeKey(node), node.accepted]];
  node.links.forEach((link) => all.push([linkKey(node, link), link.sent]));
  for (const gateway of node.gateways) {
    ["gateway.up", "gateway.down", "sent.bytes"].forEach((name) => all.push([counterKey(gateway, name), gateway.counts[name] ?? 0]));
    gateway.peers.forEach((peer) => all.push([peerKey(gateway, peer), peer.published]));
  }
  return all;
}

/** @param {GridMap} map @param {Rates} rates @returns {HTMLElement} */
function nodes(map, rates) {
  const links = map.nodes.flatMap((node) => node.links.map((link) => ({ node, link })));
  const answering = map.nodes.filter((node) => node.answers).length;
  return card("The grid",
    badge(answering === map.nodes.length ? "good" : "bad", `${answering} of ${count(map.nodes.length, "node")} in touch`),
    gridPicture(map, rates),
    links.length === 0
      ? empty("This node stands alone", "Another joins it, and shares its schemas and subscriptions, with:", "ontobus serve --data DIR --peer HOST:PORT")
      : table(links, ({ node, link }) => linkKey(node, link), [
        ["Link", ({ node, link }) => `${node.name} → ${link.to}`],
        ["State", ({ link }) => (link.stuck ? badge("bad", "stuck") : link.connected ? badge("good", "up") : badge("bad", "down"))],
        ["Rate", ({ node, link }) => rate(rates.now(linkKey(node, link))), "number"],
        ["Sent", ({ link }) => number(link.sent), "number"],
        ["Backlog", ({ link }) => number(link.backlog), "number"],
      ]));
}

/** @param {GridNode} node @param {Gateway} gateway @param {Rates} rates @returns {HTMLElement} */
function mesh(node, gateway, rates) {
  const onAir = rates.now(counterKey(gateway, "sent.bytes"));
  return card(`The mesh “${gateway.mesh}”`,
    gateway.ageMillis > SILENT_AFTER_MS
      ? badge("bad", `silent for ${Math.round(gateway.ageMillis / 1000)} s`)
      : badge("good", onAir === undefined ? "reporting" : `sends ${bytes(onAir)}/s`),
    meshPicture(node, gateway, rates),
    gateway.peers.length === 0
      ? empty("The gateway hears no peer", "Start one within its range:", "ontobus manet peer --subscribe TYPE")
      : table(gateway.peers, (peer) => peerKey(gateway, peer), [
        ["Peer", (peer) => peer.name || peer.address],
        ["Reach", (peer) => badge(peer.present ? "good" : "warn", !peer.present ? "away" : peer.hops > 0 ? count(peer.hops, "hop") : "relayed")],
        ["Published", (peer) => number(peer.published), "number"],
        ["Kept for it", (peer) => number(peer.waiting), "number"],
      ]),
    fold("counts", h("span", { class: "faint" }, "The gateway's counters"),
      table(Object.entries(gateway.counts), ([name]) => name, [["Counter", ([name]) => name], ["Count", ([, value]) => number(value), "number"]])));
}
