package org.ontobus.cli.fuzzing;

import org.ontobus.testing.Fixtures;

/** The ontology of most targets, and events of it. */
final class Shop {
    static final String ORDER = Fixtures.order("id='7' timestamp='2030-01-01T08:00:00Z'", """
            <customer>Ann</customer><state>paid</state><due>2030-02-28</due><rush>1</rush><tag>a b</tag><tag>12</tag>
            <line><sku>a</sku><quantity>100</quantity><weight>1500</weight><price currency='EUR'>2.50</price></line>
            <line><gift>b</gift><quantity xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'/><weight>NaN</weight></line>
            <extra><note kind='k'>one <b>two</b></note><p xmlns='urn:other' name='size'>9</p><polygon>0,0 0,1 1,1 0,0</polygon></extra>""");

    static final String TERMS = """
            ex:Deal a owl:Class ; ob:preferred true . ex:Bargain owl:equivalentClass ex:Deal . shop:order rdfs:subClassOf ex:Deal .
            shop:customer owl:equivalentProperty ex:buyer . shop:tag rdfs:subPropertyOf ex:label .
            ex:big rdfs:domain shop:order . ex:loose rdfs:domain shop:order . ex:area rdfs:domain shop:order .
            ex:seller a owl:ObjectProperty . ex:Thing a owl:Class .""";

    static final String TURTLE = Fixtures.PREFIXES + """
            <urn:o:1> a shop:order ; shop:id '007' ; shop:customer "O'Neil"@en ; shop:tag 'a', 'b' ; ex:seller <urn:o:1> ;
              shop:line [ shop:sku 's' ; shop:price 1.5 ] ; ex:big 9007199254740993, 1e3 ; ex:loose '12', true ; ex:area '0.5,0.5 10' .""";

    private Shop() {}
}
