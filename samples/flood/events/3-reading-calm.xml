<Reading xmlns="urn:example:gauge" id="12" timestamp="2031-03-14T06:25:00Z">
  <stream>Birch</stream>
  <state>Minor</state>
  <metres>0.9</metres>
</Reading>
