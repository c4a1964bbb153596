package org.ontobus.broker.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.EventReader;
import org.ontobus.testing.Fixtures;

class WitnessTest {
    private final EventReader reader = Fixtures.reader(Fixtures.ontology(Fixtures.ORDER_XSD));
    private final Witness witness = new Witness();

    @Test
    void aFloodInOneIncidentLeavesTheEventsOfAnother() {
        Stamp quiet = stamp();
        Stamp early = stamp();
        Stamp flood = stamp();
        Stamp ofNoIncident = stamp();
        witness.see(quiet, List.of(1));
        witness.see(early, List.of(2));
        for (int i = 0; i < 10_000; i++) {
            witness.see(flood, List.of(2));
        }
        witness.see(ofNoIncident, List.of());

        Set<String> ids = Stream.of(quiet, early, flood, ofNoIncident)
                .map(stamp -> stamp.event().id())
                .collect(Collectors.toSet());
        assertThat(witness.find(ids)).containsExactlyInAnyOrder(quiet, flood);
    }

    private Stamp stamp() {
        return new Stamp(reader.read(Fixtures.order("")).events().get(0), "", "ada", "");
    }
}
