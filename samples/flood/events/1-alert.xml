<?xml version="1.0" encoding="UTF-8"?>
<alert xmlns="urn:example:warning">
  <identifier>W-2041</identifier>
  <sent>2031-03-14T06:00:00Z</sent>
  <severity>Severe</severity>
  <headline>The Alder will top its banks by noon</headline>
  <river>Alder</river>
  <area><name>Mill Quarter</name><households>340</households></area>
  <area><name>Low Meadows</name><households>55</households></area>
</alert>
