<Reading xmlns="urn:example:gauge" id="7" timestamp="2031-03-14T06:30:00Z">
  <stream>Alder</stream>
  <state>Severe</state>
  <metres>4.6</metres>
</Reading>
