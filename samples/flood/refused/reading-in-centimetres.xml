<Reading xmlns="urn:example:gauge" id="9" timestamp="2031-03-14T06:35:00Z">
  <stream>Alder</stream>
  <state>Severe</state>
  <metres>460</metres>
</Reading>
