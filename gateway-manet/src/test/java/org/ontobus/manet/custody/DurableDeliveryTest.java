package org.ontobus.manet.custody;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.simulation.Air;
import org.ontobus.manet.simulation.Waypoints;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.simulation.World;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;

class DurableDeliveryTest {
    private static final List<Interest> ALL = List.of(new Interest("Sighting", ""));

    @Test
    void tellsThePublisherWhoHasAcknowledged() {
        Couriers nodes = Couriers.on(Wiring.line(4));
        nodes.subscribe(2, "kind = 'fire'");
        nodes.subscribe(3, "");
        List<Envelope> plain = nodes.mesh.subscribe(1, "Sighting", "");
        List<Receipt> receipts = nodes.receipts(0);
        String fire = nodes.publish(0, "fire");
        String flood = nodes.publish(0, "flood");
        assertThat(nodes.custody(0).outstanding()).isEqualTo(2);
        nodes.mesh.run(5);
        assertThat(nodes.got(2)).containsExactly(fire);
        assertThat(nodes.got(3)).containsExactly(fire, flood);
        assertThat(TestMesh.ids(plain)).containsExactly(fire, flood);
        assertThat(receipts)
                .containsExactlyInAnyOrder(
                        new Receipt(fire, "n2", true), new Receipt(fire, "n3", true), new Receipt(flood, "n3", true));
        assertThat(nodes.custody(0).outstanding()).isZero();
        assertThat(nodes.mesh.count(0, "sent.letters"))
                .as("multicast has brought them")
                .isZero();
    }

    @Test
    void keepsEventsForOneWhoIsAwayAcrossRestartsOfBoth() {
        Couriers nodes = introduced(3, 0);
        nodes.mesh.world.stop(2);
        List<String> ids = nodes.publishMany(0, 300);
        nodes.mesh.run(60);
        nodes.restart(0);
        long relayed = nodes.mesh.count(1, "sent.bytes");
        nodes.mesh.run(600);
        assertThat(nodes.custody(0).awaited()).isEqualTo(Map.of("n2", 300));
        assertThat(nodes.mesh.count(1, "sent.bytes") - relayed)
                .as("what the search costs the mesh")
                .isLessThan(2500);
        nodes.restart(2);
        nodes.mesh.run(35);
        assertThat(nodes.got(2)).isEqualTo(ids);
        assertThat(nodes.custody(0).outstanding()).isZero();
    }

    @Test
    void sendsTheUrgentFirstAndTheExpiredNever() {
        Couriers nodes = introduced(2, 0);
        nodes.mesh.wiring.set(0, 1, false);
        String document = TestMesh.sighting("fire", "Elm");
        String low = nodes.publish(0, document, 1, null);
        nodes.publish(0, document, 9, nodes.mesh.world.now().plusSeconds(20));
        String high = nodes.publish(0, document, 8, null);
        nodes.restart(0);
        nodes.mesh.run(30);
        nodes.visit(0, 1, 5);
        assertThat(nodes.got(1)).containsExactly(high, low);
        assertThat(nodes.mesh.count(0, "dropped.durable-expired")).isOne();
    }

    @Test
    void givesNoReceiptBeforeTheApplicationHasAcknowledged() {
        Couriers nodes = Couriers.on(Wiring.line(2));
        List<Acknowledgement> owed = new ArrayList<>();
        nodes.always(
                1,
                station -> station.custody()
                        .subscribe("app", ALL, (envelope, edition, acknowledgement) -> owed.add(acknowledgement)));
        nodes.publish(0, "fire");
        nodes.mesh.run(20);
        assertThat(owed).singleElement().matches(Acknowledgement::isDurable);
        owed.get(0).release();
        nodes.mesh.run(60);
        assertThat(owed).hasSize(2);
        nodes.restart(1);
        nodes.mesh.run(30);
        assertThat(owed).hasSize(3);
        assertThat(nodes.custody(0).outstanding()).isOne();
        owed.get(2).acknowledge();
        nodes.restart(1);
        nodes.mesh.run(30);
        assertThat(owed).hasSize(3);
        assertThat(nodes.custody(0).outstanding()).isZero();
    }

    @Test
    void waitsForASubscriptionThatIsDetachedAndServesTheOthers() {
        Couriers nodes = introduced(2, 0);
        List<String> late = new ArrayList<>();
        Custody.Handler handler = (envelope, edition, acknowledgement) -> {
            late.add(envelope.event().id());
            acknowledgement.acknowledge();
        };
        nodes.custody(1).subscribe("late", ALL, handler);
        nodes.custody(1).detach("late");
        String id = nodes.publish(0, "fire");
        nodes.mesh.run(10);
        nodes.restart(1);
        nodes.mesh.run(10);
        assertThat(nodes.custody(0).outstanding()).isOne();
        nodes.custody(1).subscribe("late", ALL, handler);
        nodes.mesh.run(30);
        assertThat(late).containsExactly(id);
        assertThat(nodes.got(1)).containsExactly(id);
        assertThat(nodes.custody(0).outstanding()).isZero();
    }

    @Test
    void letsGoOfOneWhoUnsubscribesOrStaysAwayBeyondItsLease() {
        Couriers nodes = introduced(3, 0);
        nodes.subscribe(1, "");
        nodes.mesh.run(1);
        nodes.custody(1).detach("app");
        nodes.mesh.world.stop(2);
        nodes.configure(0, CustodySettings.DEFAULT.lasting(Duration.ofDays(30)).beaconing(Duration.ofHours(1)));
        nodes.restart(0);
        List<Receipt> receipts = nodes.receipts(0);
        String id = nodes.publish(0, "fire");
        nodes.mesh.run(10);
        nodes.custody(1).unsubscribe("app");
        nodes.mesh.run(10);
        assertThat(receipts).containsExactly(new Receipt(id, "n1", false));
        nodes.mesh.world.run(Duration.ofDays(15));
        assertThat(receipts).endsWith(new Receipt(id, "n2", false));
        assertThat(nodes.custody(0).registrations()).isEmpty();
    }

    @Test
    void addressesAnInterestThatWasOlderThanTheEventAndNoYoungerOne() {
        Couriers nodes = Couriers.on(new Wiring(4).set(0, 1, true));
        nodes.subscribe(1, "");
        nodes.subscribe(2, "");
        nodes.mesh.run(1);
        String id = nodes.publish(0, "fire");
        nodes.mesh.run(60);
        nodes.subscribe(3, "");
        nodes.mesh.wiring.set(1, 2, true).set(1, 3, true);
        nodes.mesh.run(700);
        assertThat(nodes.got(2)).containsExactly(id);
        assertThat(nodes.got(3)).isEmpty();
    }

    @Test
    void deliversOnceWhatTwoGatewaysSend() {
        Couriers nodes = Couriers.on(Wiring.line(3));
        nodes.lead(0);
        nodes.lead(2);
        nodes.subscribe(1, "kind = 'fire'");
        nodes.mesh.run(5);
        assertThat(nodes.custody(2).registrations())
                .singleElement()
                .extracting(Registration::interests)
                .isEqualTo(List.of(new Interest("Sighting", "kind = 'fire'")));
        nodes.mesh.wiring.set(1, 2, false);
        Station.Read read = nodes.mesh.world.station(0).read(reader -> reader.read(TestMesh.sighting("fire", "Elm")));
        Envelope envelope = Envelope.of(read.result().events().get(0));
        for (int gateway : List.of(0, 2)) {
            assertThat(nodes.custody(gateway).isWanted(envelope, read.edition()))
                    .isTrue();
            nodes.mesh.world.station(gateway).publishDurably(envelope, read.edition());
        }
        nodes.mesh.run(1000);
        nodes.restart(1);
        nodes.visit(1, 2, 20);
        assertThat(nodes.got(1)).hasSize(1);
        assertThat(nodes.custody(0).outstanding() + nodes.custody(2).outstanding())
                .isZero();
    }

    @Test
    void needsTheReceiptOfOneGatewayOnly() {
        Couriers nodes = Couriers.on(Wiring.line(3));
        for (int gateway : List.of(0, 2)) {
            nodes.lead(gateway);
            nodes.subscribe(gateway, "");
        }
        nodes.mesh.run(5);
        nodes.mesh.world.stop(2);
        List<Receipt> receipts = nodes.receipts(1);
        String id = nodes.publish(1, "fire");
        nodes.mesh.run(20);
        assertThat(receipts).containsExactly(new Receipt(id, "n0", true), new Receipt(id, "n2", false));
    }

    @Test
    void handsBestEffortEventsToADurableSubscriptionOnce() {
        Couriers nodes = Couriers.on(Wiring.line(2));
        List<Boolean> durable = new ArrayList<>();
        nodes.custody(1)
                .subscribe(
                        "app",
                        List.of(ALL.get(0), new Interest("Sighting", "kind = 'fire'")),
                        (envelope, edition, acknowledgement) -> durable.add(acknowledgement.isDurable()));
        nodes.mesh.publish(0, TestMesh.sighting("fire", "Elm"));
        nodes.mesh.run(5);
        assertThat(durable).containsExactly(false);
        assertThat(nodes.mesh.count(0, "sent.beacons") + nodes.mesh.count(1, "sent.parcels"))
                .isZero();
    }

    @Test
    void widensARegistrationThatIsTooLargeAndDeclinesTheRest() {
        Couriers nodes = Couriers.on(Wiring.line(2));
        nodes.custody(1)
                .subscribe(
                        "app",
                        IntStream.range(0, 600)
                                .mapToObj(i -> new Interest("Sighting", "sector = 'number " + i + "'"))
                                .toList(),
                        (envelope, edition, acknowledgement) ->
                                nodes.got(1).add(envelope.event().id()));
        List<Receipt> receipts = nodes.receipts(0);
        String id = nodes.publish(0, "fire");
        nodes.mesh.run(10);
        assertThat(nodes.got(1)).isEmpty();
        assertThat(receipts).containsExactly(new Receipt(id, "n1", false));
    }

    @Test
    void crossesFiveLossyHopsInSmallDatagrams() {
        Couriers nodes = introduced(6, 0.2);
        nodes.mesh.wiring.set(2, 3, false);
        List<String> ids = new ArrayList<>(nodes.publishMany(0, 100));
        String text = new Random(1)
                .ints(20_000, 'a', 'z')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        ids.add(nodes.publish(0, TestMesh.sighting("fire", text), 4, null));
        nodes.restart(0);
        nodes.mesh.run(100);
        nodes.mesh.wiring.set(2, 3, true);
        nodes.mesh.run(120);
        assertThat(nodes.got(5)).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(nodes.custody(0).outstanding()).isZero();
    }

    @Test
    void emptiesABacklogOverSlowRadiosWithoutSendingItTwice() {
        Couriers nodes =
                new Couriers(Wiring.line(4), 0.1, 1, StationSettings.DEFAULT.with(new LinkSettings(200, 300, null)));
        nodes.subscribe(3, "");
        nodes.mesh.wiring.set(0, 1, false);
        List<String> ids = nodes.publishMany(0, 60);
        nodes.restart(0);
        nodes.mesh.wiring.set(0, 1, true);
        nodes.mesh.run(400);
        assertThat(nodes.got(3)).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(nodes.mesh.count(0, "sent.letters")).isLessThan(80);
    }

    @Test
    void addressesWhatOnlyTheSubscribersOntologyMakesAMatch() {
        Couriers nodes = Couriers.on(Wiring.line(2));
        List<SchemaFile> files =
                new ArrayList<>(TestMesh.SIGHTINGS.ontology().schemas().files());
        files.add(new SchemaFile("report.ttl", """
                @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
                @prefix owl: <http://www.w3.org/2002/07/owl#> .
                <urn:test#Report> a owl:Class ; rdfs:subClassOf <%s> .
                <%s> rdfs:subClassOf <urn:test#Report> .
                """.formatted(
                        TestMesh.SIGHTINGS.ontology().baseEvent().iri(),
                        TestMesh.SIGHTINGS.ontology().type("Sighting").iri())));
        nodes.restart(1, new Edition(new Schemas(files).compile()));
        nodes.custody(1).subscribe("app", List.of(new Interest("Report", "")), (envelope, edition, acknowledgement) -> {
            nodes.got(1).add(envelope.event().id());
            acknowledgement.acknowledge();
        });
        String id = nodes.publish(0, "fire");
        nodes.restart(0);
        nodes.mesh.run(10);
        assertThat(nodes.got(1)).containsExactly(id);
        assertThat(nodes.custody(0).outstanding()).isZero();
    }

    @Test
    void deliversAllAmongMovingNodes() {
        World world = new World(
                new Waypoints(20, 1000, 250, 20, new SplittableRandom(1)), new Air.Channel(2_000_000, 0.2), 1);
        List<String> got = new ArrayList<>();
        for (int node = 0; node < 20; node++) {
            Station station = world.start(node, Couriers.NARROW.named("n" + node), TestMesh.SIGHTINGS);
            if (node % 4 == 1) {
                station.custody().subscribe("app", ALL, (envelope, edition, acknowledgement) -> {
                    got.add(station.custody().name() + envelope.event().id());
                    acknowledgement.acknowledge();
                });
            }
        }
        world.station(0).lead(TestMesh.SIGHTINGS);
        for (int i = 0; i < 100; i++) {
            world.run(Duration.ofSeconds(1));
            Station.Read read = world.station(0).read(reader -> reader.read(TestMesh.sighting("fire", "Elm")));
            world.station(0).publishDurably(Envelope.of(read.result().events().get(0)), read.edition());
        }
        world.run(Duration.ofSeconds(200));
        assertThat(got).hasSize(500).doesNotHaveDuplicates();
        assertThat(world.station(0).custody().outstanding()).isZero();
    }

    @Test
    void refusesWhenFullAndKeepsWhatItAccepted() {
        Couriers nodes = introduced(2, 0);
        nodes.configure(0, CustodySettings.DEFAULT.holding(5, 1 << 20));
        nodes.mesh.wiring.set(0, 1, false);
        List<String> ids = nodes.publishMany(0, 5);
        assertThat(nodes.custody(0).hasRoom()).isFalse();
        assertThatThrownBy(() -> nodes.publish(0, "fire"))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("store of durable events is full");
        assertThat(nodes.mesh.count(0, "dropped.durable-full")).isOne();
        nodes.visit(0, 1, 20);
        assertThat(nodes.got(1)).isEqualTo(ids);
        nodes.publishMany(0, 5);
        assertThat(nodes.mesh.world.station(0).host().shelf().keys("custody/event/"))
                .hasSize(5);
        nodes.custody(0).configure(CustodySettings.DEFAULT.holding(100, 100));
        assertThatThrownBy(() -> nodes.publish(0, "fire")).hasMessageContaining("100 bytes");
    }

    @Test
    void letsNoAbsentPeerFillAGatewaysStore() {
        Couriers nodes = Couriers.on(new Wiring(3).set(0, 1, true).set(0, 2, true));
        nodes.lead(0);
        nodes.configure(0, CustodySettings.DEFAULT.holding(40, 1 << 20));
        nodes.subscribe(1, "");
        nodes.subscribe(2, "");
        nodes.mesh.run(5);
        nodes.mesh.world.stop(2);
        for (int i = 0; i < 60; i++) {
            nodes.publish(0, "fire");
            nodes.mesh.run(2);
        }
        assertThat(nodes.got(1)).hasSize(60);
        assertThat(nodes.custody(0).awaited().get("n2") + nodes.mesh.count(0, "dropped.durable-over-share"))
                .isEqualTo(60);
        assertThat(nodes.custody(0).awaited().get("n2")).isGreaterThanOrEqualTo(29);
    }

    /** A line whose first node knows that the last wants everything. */
    private static Couriers introduced(int length, double loss) {
        Couriers nodes = new Couriers(Wiring.line(length), loss, 1, Couriers.NARROW);
        nodes.subscribe(length - 1, "");
        String id = nodes.publish(0, "fire");
        nodes.mesh.run(60);
        assertThat(nodes.got(length - 1)).containsExactly(id);
        assertThat(nodes.custody(0).outstanding()).isZero();
        nodes.got(length - 1).clear();
        return nodes;
    }
}
