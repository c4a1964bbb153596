# What the mapping must do. Run it with: ./ontobus conform samples/tide
schemas: [../../schemas/hazard/hazard.ttl, schemas]
subscriptions: subscriptions.tsv

cases:
  - name: each flagged station is a surge of its own
    input: events/evening.xml
    warnings: []
    events:
      - types: bulletin
        matches: [archive]
      - types: [Surge, Overtopping]
        matches: [dispatcher, wall-crew]
        time: 2031-03-14T16:00:00Z
        contains: |
          [] hz:severity "Severe" ;
             hz:onset "2031-03-14T22:40:00Z"^^xsd:dateTime ;
             coast:metres "1.85"^^xsd:double ;
             hz:area [ hz:name "North Quay, Saltmouth" ; hz:longitude "-3.02"^^xsd:double ] .
      - types: Surge
        notTypes: Overtopping
        matches: []

  - name: a calm evening is no hazard
    text: |
      <bulletin xmlns="urn:example:tide" office="Saltmouth" issued="2031-03-15T16:00:00Z">
        <station code="NQ"><name>North Quay</name><position>53.41 -3.02</position><flag>green</flag></station>
      </bulletin>
    notTypes: Hazard

  - name: a height that is no number is refused
    text: |
      <bulletin xmlns="urn:example:tide" office="Saltmouth" issued="2031-03-15T16:00:00Z">
        <station code="NQ"><name>North Quay</name><position>53.41 -3.02</position><flag>red</flag>
          <entry key="surgeCm">high</entry></station>
      </bulletin>
    refused: {code: mapping-failed, path: /Surge/metres}
