<?xml version="1.0" encoding="UTF-8"?>
<h:hermes xmlns:h="http://www.cl.cam.ac.uk/~ey204">
  <publication routing="typeAttr">
    <publish typename="RoadClosure">
      <d:RoadClosure xmlns:d="urn:example:depot">
        <reported>2031-03-14T06:20:00Z</reported>
        <road>Ford Lane</road>
        <crossing>Alder</crossing>
        <impact>Severe</impact>
      </d:RoadClosure>
    </publish>
  </publication>
</h:hermes>
