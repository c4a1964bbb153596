package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Fixtures;

class LongTimesTest {
    @Test
    void aTimeMayHaveMoreDigitsThanJenaCounts() {
        String time = "2030-01-01T08:00:00.999999999999Z";
        Ontology ontology = Fixtures.ontology(Fixtures.ORDER_XSD);
        Event event = Fixtures.event(ontology, Fixtures.order("timestamp='" + time + "'", "<customer>c</customer>"));

        for (Format format : List.of(Format.TURTLE, Format.JSONLD, Format.RDFXML)) {
            Event again = Fixtures.event(ontology, format.write(event));
            assertThat(again.start()).isEqualTo(Instant.parse("2030-01-01T08:00:00.999999999Z"));
            assertThat(again.graph().find().toList())
                    .anyMatch(triple -> triple.getObject().isLiteral()
                            && triple.getObject().getLiteralLexicalForm().equals(time));
        }
    }
}
