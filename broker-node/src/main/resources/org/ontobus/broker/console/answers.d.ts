// What the node answers, as far as the console reads it. /openapi.json has the whole.

export interface Session { name: string; login: boolean; rights: string[] }

export interface Problem {
  code: string; line: number; column: number; path: string; message: string; found: string | null; allowed: string | null;
}

export interface Counts { accepted: number; unmatched: number; repeated: number; refused: number; rejectedDropped: number }

export interface Status {
  name: string; healthy: boolean; ontology: string; events: Counts;
  subscriptionCount: number; selected: number; subscriptions: Subscription[];
  rules: Rules;
  grid: { nodes: { name: string; reachable: boolean }[]; links: Link[]; warnings: string[]; retired: boolean };
  pressure: { diskFree: number; dead: number; warnings: string[] };
}

export interface Subscription {
  name: string; ownName: string; owner: string; type: string; channel: string; selector: string; format: string;
  durable: boolean; matches: number; backlog: number; errors: number; lastError: string; warnings: string[];
  load: { bytes: number; percent: number; paging: boolean; dropped: number };
}

export interface Type {
  name: string; iri: string; comment: string; parents: string[]; equivalents: string[];
  source: boolean; validation: string; key: string[];
}
export interface Mapping { from: string; to: string; statedAt: string }
export interface Types { types: Type[]; mappings: Mapping[] }
export interface Property {
  name: string; iri: string; datatypes: string[]; values: string[]; repeats: boolean;
  aliases: string[]; inheritedFrom: string; properties: Property[];
}

export interface Normalized { mediaType: string; warnings: Problem[]; events: { type: string; text: string }[]; omitted: number }
export interface Check { text: string; outcome: string; met: string[]; parts: Check[] }
export interface Passage {
  number: number; type: string; mappedFrom: number; supertypes: string[]; qualifiesAs: string[]; filter: Check; obstacles: string[];
  mappings: { mapping: string; target: string; made: number; vetoes: { when: string; statedAt: string }[] }[];
}
export interface Explanation {
  subscription: { warnings: string[] };
  documents: { matches: boolean; refusal: Problem[]; events: Passage[]; omitted: number }[];
}

export interface Envelope { id: string; type: string; time: number; properties: Record<string, unknown>; body: string }

export interface Rejection {
  id: string; time: string; topic: string; publisher: string; code: string; reason: string; text: string; whole: boolean;
}
export interface Rejections { count: number; rejected: Rejection[] }
export interface Resent { resent: number; refused: { problems: Problem[] }[] }

export interface Incident {
  incidentId: string; state: string; revision: number; groupKey: string; where: string; severity: string;
  count: number; active: number; muted: number; firstSeen: string; lastSeen: string;
}
export interface Incidents { rules: { rule: string; clock: string; open: number; incidents: Incident[] }[]; unavailable: string[] }
export interface Cause { id: string; type: string; time: string; publisher: string; node: string; text: string }
export interface Causes { events: Cause[]; forgotten: string[] }
export interface Silence {
  rule: string; id: string; state: string; where: string; until: string; alerts: number; comment: string; author: string;
}

export interface Rule {
  language: string; version: number; inputs: string[]; outputs: string[];
  homes: { node: string; state: string }[];
  progress: {
    name: string; clock: string; horizon: string; taken: number; derived: number; late: number; errors: number;
    lastError: string; suspension: string;
  };
}
export interface Rules { backlog: number; failure: string; rules: Rule[] }

export interface Query { name: string; text: string; node: string; state: string; rows: number; stored: number; errors: number; problem: string }
export interface Table { name: string; columns: string[]; rows: number }

export interface Link { to: string; connected: boolean; stuck: boolean; backlog: number; sent: number; received: number }
export interface Peer { address: string; name: string; via: string; hops: number; present: boolean; published: number; waiting: number }
export interface Gateway { mesh: string; name: string; ageMillis: number; waiting: number; counts: Record<string, number>; peers: Peer[] }
export interface GridNode {
  name: string; answers: boolean; accepted: number; refused: number; subscriptions: number; links: Link[]; gateways: Gateway[];
}
export interface GridMap { registrar: string; nodes: GridNode[] }
