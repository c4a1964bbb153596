# What the flood schemas must do. Run it with: ./ontobus conform samples/flood
schemas: schemas
subscriptions: subscriptions.tsv

cases:
  - name: a gauge's reading takes the shared names
    input: events/4-reading-high.xml
    matches: [dispatcher, hydrologist]
    graph: |
      [] a gauge:Reading ;
         ob:id "7"^^xsd:int ;
         ob:timestamp "2031-03-14T06:30:00Z"^^xsd:dateTime ;
         flood:river "Alder" ;
         flood:severity "Severe" ;
         gauge:metres "4.6"^^xsd:double .

  - name: a calm river does not trouble the dispatcher
    input: events/3-reading-calm.xml
    matches: [hydrologist]

  - name: each area of an alert keeps its own households
    input: events/1-alert.xml
    types: [alert, Hazard]
    time: 2031-03-14T06:00:00Z
    contains: |
      [] warning:area [ warning:name "Mill Quarter" ; warning:households "340"^^xsd:int ] ,
                      [ warning:name "Low Meadows" ; warning:households "55"^^xsd:int ] .

  - name: a road closure is a hazard, and no reading
    input: events/2-closure.xml
    types: Hazard
    notTypes: Reading
    matches: [dispatcher]

  - name: a misordered reading is kept, with a warning
    text: |
      <Reading xmlns="urn:example:gauge" timestamp="2031-03-14T06:40:00Z">
        <state>Minor</state> <stream>Birch</stream> <metres>1.1</metres>
      </Reading>
    warnings: [out-of-order]

  - name: centimetres are refused
    input: refused/reading-in-centimetres.xml
    refused: {code: bad-value, path: /Reading/metres, line: 4}
