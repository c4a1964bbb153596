version: 1
schemas: ../river.ttl
tests:
  - name: three high readings are a rise
    given:
      - {at: 0s, every: 1m, times: 3, type: Reading, values: {gauge: Alder, level: 5}}
    expect:
      - {type: Rising, values: {highest: 5}}
