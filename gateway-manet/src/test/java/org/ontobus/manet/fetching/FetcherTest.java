package org.ontobus.manet.fetching;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Fixtures;

class FetcherTest {
    private static final Edition ORDERS = new Edition(Fixtures.ontology(Fixtures.ORDER_XSD));

    private final TestMesh mesh = new TestMesh(Wiring.line(5), 0.2, 9, StationSettings.DEFAULT);
    private final List<Fetcher.Result> results = new ArrayList<>();

    @Test
    void aLargeEventOfAnUnknownTypeComesOverLossyHopsFromTheGatewayThatHasIt() {
        String text = new Random(1)
                .ints(100_000, 'a', 'z')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        Event event = Fixtures.event(ORDERS.ontology(), Fixtures.order("<tag>" + text + "</tag>"));
        lend(0, Map.of());
        lend(4, Map.of(event.id(), ORDERS.pack(Envelope.of(event))));
        mesh.run(10);

        fetch(event.id());
        mesh.run(120);
        fetch("urn:no:such");
        mesh.run(60);

        assertThat(results).hasSize(2).last().isEqualTo(new Fetcher.Result.Missing());
        assertThat(results.get(0))
                .isInstanceOfSatisfying(
                        Fetcher.Result.Found.class,
                        found -> assertThat(NormalForm.write(found.envelope().event()))
                                .isEqualTo(NormalForm.write(event)));
    }

    @Test
    void withNoGatewayItEndsAndSaysSo() {
        fetch("urn:a");
        mesh.run(60);

        assertThat(results).containsExactly(new Fetcher.Result.Failed("no gateway is in reach"));
    }

    private void fetch(String id) {
        mesh.world.station(1).fetcher().fetch(id, Duration.ofSeconds(30), results::add);
    }

    private void lend(int node, Map<String, byte[]> events) {
        Station station = mesh.world.station(node);
        station.lead(ORDERS);
        var unused = new Lender(station.link(), station.post(), events::get);
    }
}
