/** Draws the grid, and a mesh. The tables beside the pictures say the same in words. */
/** @import { Gateway, GridMap, GridNode, Link, Peer } from "../answers.js" */
/** @import { Child } from "../dom.js" */
/** @import { Rates } from "../rates.js" */
import { h, svg } from "../dom.js";
import { count, number, rate } from "../words.js";
import { arrowhead, flow, station } from "./drawing.js";
import { layers } from "./layers.js";

const COLUMN = 150;
const ROW = 105;
const MOST_PEERS = 40;

/** @param {GridNode} node @returns {string} */
export const nodeKey = (node) => JSON.stringify([node.name]);
/** @param {GridNode} node @param {Link} link @returns {string} */
export const linkKey = (node, link) => JSON.stringify([node.name, link.to]);
/** @param {Gateway} gateway @param {string} name @returns {string} */
export const counterKey = (gateway, name) => JSON.stringify([gateway.mesh, gateway.name, name]);
/** @param {Gateway} gateway @param {Peer} peer @returns {string} */
export const peerKey = (gateway, peer) => JSON.stringify([gateway.mesh, gateway.name, peer.name, peer.address]);

/** The nodes stand in a ring. @param {GridMap} map @param {Rates} rates @returns {HTMLElement} */
export function gridPicture({ registrar, nodes }, rates) {
  const radius = nodes.length === 1 ? 0 : Math.max(125, 34 * nodes.length);
  const places = nodes.map((_, i) => {
    const angle = (2 * Math.PI * i) / nodes.length - (nodes.length === 2 ? Math.PI : Math.PI / 2);
    return { x: 1.25 * radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  return picture(places, `The grid of ${count(nodes.length, "node")}`,
    nodes.map((node, i) => node.links.map((link) => {
      const to = places[nodes.findIndex((other) => other.name === link.to)];
      const perSecond = rates.now(linkKey(node, link));
      const up = link.connected && !link.stuck;
      const label = up ? (perSecond ? rate(perSecond) : "") : `${number(link.backlog)} waiting`;
      return to && to !== places[i] && flow(places[i], to, up ? "up" : "down", perSecond, label);
    })),
    nodes.map((node, i) => station(places[i], "node", node.answers,
      node.name + (node.name === registrar && nodes.length > 1 ? " (registrar)" : ""),
      node.answers ? [`${rate(rates.now(nodeKey(node)))} published`, count(node.subscriptions, "subscription")] : ["out of touch"],
      places[i].y < -1)));
}

/**
 * The node, its gateway, and the peers behind the neighbours by which the gateway reaches them.
 *
 * @param {GridNode} node @param {Gateway} gateway @param {Rates} rates @returns {HTMLElement}
 */
export function meshPicture(node, gateway, rates) {
  const peers = gateway.peers.slice(0, MOST_PEERS);
  const key = (/** @type {Peer} */ peer) => peerKey(gateway, peer);
  const parent = (/** @type {Peer} */ peer) => {
    const relay = peers.find((other) => peer.via !== "" && other.address === peer.via);
    return relay ? key(relay) : "gateway";
  };
  const parents = new Map([["node", []], ["gateway", ["node"]]]);
  peers.forEach((peer) => parents.set(key(peer), [parent(peer)]));
  const cells = layers(parents);
  const at = (/** @type {string} */ item) => ({ x: COLUMN * (cells.get(item)?.column ?? 0), y: ROW * (cells.get(item)?.row ?? 0) });
  const [up, down] = ["gateway.up", "gateway.down"].map((name) => rates.now(counterKey(gateway, name)));
  return picture([...cells.keys()].map(at), `The mesh ${gateway.mesh}, with ${count(gateway.peers.length, "peer")}`,
    flow(at("node"), at("gateway"), "up", down, rate(down)),
    flow(at("gateway"), at("node"), "up", up, rate(up)),
    peers.map((peer) => {
      const [from, to] = [at(parent(peer)), at(key(peer))];
      return svg("line", { class: peer.present ? "radio" : "radio away", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    }),
    station(at("node"), "node", true, node.name, []),
    station(at("gateway"), "gateway", true, gateway.name, gateway.waiting > 0 ? [`${number(gateway.waiting)} waiting`] : []),
    peers.map((peer) => station(at(key(peer)), "peer", peer.present, peer.name || peer.address,
      [peer.present ? rate(rates.now(key(peer))) : `away, ${number(peer.waiting)} kept`])));
}

/** @param {{x: number, y: number}[]} places @param {string} label @param {...Child} content @returns {HTMLElement} */
function picture(places, label, ...content) {
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 70, Math.min(...ys) - 96];
  const [width, height] = [Math.max(...xs) + 70 - left, Math.max(...ys) + 96 - top];
  return h("figure", { class: "network" },
    svg("svg", { viewBox: `${left} ${top} ${width} ${height}`, width, height, role: "img", "aria-label": label },
      ["idle", "busy", "broken"].map((kind) => arrowhead(kind, kind)),
      content));
}
