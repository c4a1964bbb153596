<bulletin xmlns="urn:example:tide" office="Saltmouth" issued="2031-03-14T21:00:00Z">
  <station code="NQ">
    <name>North Quay</name>
    <position>53.41 -3.02</position>
    <flag>red</flag>
    <entry key="highWater">2031-03-14T22:40:00Z</entry>
    <entry key="surgeCm">240</entry>
  </station>
  <station code="FS">
    <name>Ferry Steps</name>
    <position>53.39 -3.01</position>
    <flag>amber</flag>
    <entry key="surgeCm">120</entry>
    <entry key="highWater">2031-03-14T22:55:00Z</entry>
  </station>
  <station code="OB">
    <name>Outer Bar</name>
    <position>53.53 -3.33</position>
    <flag>green</flag>
  </station>
</bulletin>
