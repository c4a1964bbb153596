package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Fixtures;

class SpelledValuesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            integer,  7,                    7,                         true
            integer,  7,                    8,                         false
            decimal,  7.50,                 7.5,                       true
            boolean,  true,                 1,                         true
            boolean,  true,                 false,                     false
            dateTime, 2030-01-01T08:00:00Z, 2030-01-01T09:00:00+01:00, true
            string,   7,                    07,                        false
            """)
    void textInADefinitionCountsAsTheValueThatItSpells(String range, String wanted, String given, boolean qualifies) {
        Ontology ontology = Fixtures.ontology("""
                ex:E a owl:Class . ex:n rdfs:domain ex:E ; rdfs:range xsd:%s .
                ex:Chosen owl:equivalentClass [ owl:onProperty ex:n ; owl:hasValue '%s' ] .""".formatted(range, wanted));

        Event event = Fixtures.event(ontology, "{\"@type\": \"E\", \"n\": \"" + given + "\"}");

        assertThat(event.types().contains(ontology.type("Chosen"))).isEqualTo(qualifies);
    }
}
