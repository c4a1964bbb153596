/** The pages, in the order of the menu. */
/** @import { Child } from "./dom.js" */
/** @import { Visit } from "./visit.js" */
import { grid } from "./pages/grid.js";
import { incidents } from "./pages/incidents.js";
import { live } from "./pages/live.js";
import { overview } from "./pages/overview.js";
import { playground } from "./pages/playground.js";
import { queries } from "./pages/queries.js";
import { rejected } from "./pages/rejected.js";
import { rules } from "./pages/rules.js";
import { subscriptions } from "./pages/subscriptions.js";
import { types } from "./pages/types.js";

/**
 * `key` follows "g" to go there, and `icon` is a path in a box of 20 by 20.
 *
 * @type {{name: string, title: string, key: string, purpose: string, icon: string, show: (visit: Visit) => Child}[]}
 */
export const PAGES = [
  {
    name: "overview", title: "Overview", key: "o", show: overview,
    purpose: "How this node is doing, and what needs a look.",
    icon: "M3 3h6v8H3zM12 3h5v4h-5zM12 10h5v7h-5zM3 14h6v3H3z",
  },
  {
    name: "types", title: "Types", key: "t", show: types,
    purpose: "A subscription to a type also gets the events of all its subtypes.",
    icon: "M7 2h6v5H7zM2 13h6v5H2zM12 13h6v5h-6zM10 7v3M5 13v-3h10v3",
  },
  {
    name: "playground", title: "Playground", key: "p", show: playground,
    purpose: "See what the node makes of an event, and why a filter takes it or not.",
    icon: "M7 2h6M8 2v6l-5 9h14l-5-9V2M5.5 13h9",
  },
  {
    name: "live", title: "Live events", key: "l", show: live,
    purpose: "Events from the whole grid, as a subscriber gets them.",
    icon: "M2 10h3l3-7 4 14 3-7h3",
  },
  {
    name: "subscriptions", title: "Subscriptions", key: "s", show: subscriptions,
    purpose: "Who listens at this node, and how far behind they are.",
    icon: "M2 11l3-7h10l3 7v5H2zM2 11h5l1 2h4l1-2h5",
  },
  {
    name: "rejected", title: "Rejected", key: "x", show: rejected,
    purpose: "What this node refused, and why. Once the schemas allow an event, resend it.",
    icon: "M10 2a8 8 0 100 16 8 8 0 000-16zM7 7l6 6M13 7l-6 6",
  },
  {
    name: "incidents", title: "Incidents", key: "i", show: incidents,
    purpose: "What the rules have made of many alerts, the worst first.",
    icon: "M10 3l8 14H2zM10 8v4M10 14.5v.100",
  },
  {
    name: "rules", title: "Rules", key: "r", show: rules,
    purpose: "Rules take events, and derive fewer that say more.",
    icon: "M2 3h16l-6 8v6l-4-2v-4z",
  },
  {
    name: "queries", title: "Queries", key: "q", show: queries,
    purpose: "Continuous queries run on the grid, and keep their rows for a client who is away.",
    icon: "M2 4h16v12H2zM2 8h16M2 12h16M8 4v12",
  },
  {
    name: "grid", title: "Grid and mesh", key: "g", show: grid,
    purpose: "The nodes and their links, and each mesh as its gateways hear it.",
    icon: "M8 2h4v4H8zM2 14h4v4H2zM14 14h4v4h-4zM9 6l-4 8M11 6l4 8M6 16h8",
  },
];
