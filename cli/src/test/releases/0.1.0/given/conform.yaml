version: 1
schemas: river.ttl
subscriptions:
  high: {type: Reading, selector: "level > 4"}
cases:
  - input: reading.json
    matches: [high]
    contains: '[] river:gauge "Alder" .'
