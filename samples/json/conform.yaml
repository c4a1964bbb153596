schemas: schemas
subscriptions:
  harbour: {type: Swell, filter: "/Swell[metres > 4]"}

cases:
  - name: plain JSON names its type and its properties
    input: events/1-plain.json
    matches: []
    contains: |
      [] buoy:station "Skerry Point" ; buoy:metres 1.25 .

  - name: the vendor's lines take the topic's type and its context
    input: events/2-vendor.jsonl
    topic: Swell
    warnings: []
    events:
      - matches: []
      - matches: [harbour]

  - name: a CloudEvent gives its data a type, a publisher and a time
    input: events/3-cloudevent.json
    matches: [harbour]
    time: 2030-03-04T07:00:00Z
    contains: |
      [] ob:publisher "/buoys/7" ; ob:id "a-41" .

  - name: a refusal names its line
    input: refused/height-in-words.jsonl
    topic: Swell
    refused: {code: bad-value, path: /Swell/metres, line: 2}
