<Reading xmlns="urn:example:mast" at="2031-03-14T06:25:00Z"><site>Fell Top</site><speed>17.5</speed><bearing>240</bearing><state>ok</state></Reading>
