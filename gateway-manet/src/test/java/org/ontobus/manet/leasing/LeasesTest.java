package org.ontobus.manet.leasing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Subscriptions;

class LeasesTest {
    private final TestMesh mesh = new TestMesh(Wiring.line(4), 0.1, 5, StationSettings.DEFAULT);

    @Test
    void aGatewayKnowsWhatAPeerWantsForAsLongAsThatLasts() {
        Leases leases = lead(0);
        Subscriptions.Subscription first = mesh.world
                .station(3)
                .subscriptions()
                .add(new Interest("Sighting", "sector = 'it''s'"), (envelope, edition) -> {});
        mesh.subscribe(2, "NoSuchType", "");
        mesh.run(10);
        assertThat(selectors(leases)).containsExactly("sector = 'it''s'");

        first.close();
        mesh.subscribe(3, "Sighting", "sector = 'b'");
        mesh.run(10);
        assertThat(selectors(leases)).containsExactly("sector = 'b'");

        mesh.run(300);
        assertThat(selectors(leases)).containsExactly("sector = 'b'");

        mesh.world.start(0, StationSettings.DEFAULT, TestMesh.SIGHTINGS);
        leases = lead(0);
        mesh.run(10);
        assertThat(selectors(leases)).containsExactly("sector = 'b'");

        mesh.world.stop(3);
        mesh.run(110);
        assertThat(leases.interests()).isEmpty();
    }

    @Test
    void oneGatewayWantsNothingOfAnother() {
        Leases leases = lead(0);
        lead(1);
        var got = mesh.subscribe(1, "Sighting", "");
        mesh.run(10);
        mesh.publish(0, TestMesh.sighting("fire", "a"));
        mesh.run(20);

        assertThat(leases.interests()).isEmpty();
        assertThat(got).isEmpty();
        assertThat(mesh.count(0, "withheld.events")).isEqualTo(1);
    }

    @Test
    void manySubscriptionsAreToldAsFew() {
        Leases leases = lead(0);
        IntStream.range(0, 100)
                .forEach(i -> mesh.subscribe(1, "Sighting", "sector = 's" + i + "' AND ob_publisher = 'p" + i + "'"));
        mesh.run(10);

        assertThat(leases.interests()).hasSizeBetween(1, Leases.MAX_INTERESTS);
    }

    private Leases lead(int node) {
        Station station = mesh.world.station(node);
        station.lead(TestMesh.SIGHTINGS);
        return new Leases(station.host(), station.post());
    }

    private static List<String> selectors(Leases leases) {
        return leases.interests().stream().map(Interest::selector).toList();
    }
}
