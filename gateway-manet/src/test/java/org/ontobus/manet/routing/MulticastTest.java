package org.ontobus.manet.routing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.station.StationSettings;

class MulticastTest {
    @Test
    void anEventGoesOnlyDownTheBranchThatWantsItThroughRelaysThatHaveNoOntology() {
        TestMesh mesh = TestMesh.line(7);
        List.of(1, 2, 4, 5).forEach(relay -> mesh.world.start(relay, StationSettings.DEFAULT, TestMesh.NO_SCHEMAS));
        List<Envelope> fires = mesh.subscribe(0, "Sighting", "kind = 'fire'");
        List<Envelope> floods = mesh.subscribe(6, "BaseEvent", "XPATH '/*[kind = ''flood'']'");
        String fire = mesh.publish(3, TestMesh.sighting("fire", "Elm"));
        List<String> flood = List.of(
                mesh.publish(3, TestMesh.sighting("flood", "Elm")), mesh.publish(3, TestMesh.sighting("flood", "Oak")));
        mesh.publish(3, TestMesh.sighting("wreck", "Elm"));
        mesh.run(5);

        assertThat(TestMesh.ids(fires)).containsExactly(fire);
        assertThat(TestMesh.ids(floods)).containsExactlyInAnyOrderElementsOf(flood);
        assertThat(IntStream.range(0, 7).mapToLong(node -> mesh.count(node, "relayed.events")))
                .containsExactly(0L, 1L, 1L, 0L, 2L, 2L, 0L);
        assertThat(mesh.count(3, "withheld.events")).isEqualTo(1);
        assertThat(mesh.count(1, "obtained.editions")).isZero();
    }

    @Test
    void forwardingEndsSoonAfterTheSubscriberHasGoneAndAnIdleMeshIsSilent() {
        TestMesh mesh = TestMesh.line(3);
        mesh.subscribe(2, "Sighting", "");
        mesh.publish(0, TestMesh.sighting("fire", "Elm"));
        mesh.run(5);
        mesh.world.stop(2);
        mesh.run(10);
        mesh.publish(0, TestMesh.sighting("fire", "Elm"));
        mesh.run(40);
        long transmissions = mesh.world.air().counters().get("transmissions");
        mesh.run(600);

        assertThat(List.of(mesh.count(0, "sent.events"), mesh.count(0, "withheld.events")))
                .containsOnly(1L);
        assertThat(mesh.world.air().counters().get("transmissions")).isEqualTo(transmissions);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aLossyLineDeliversNearlyAllAndNothingTwice(long seed) {
        TestMesh mesh = new TestMesh(
                Wiring.line(6), 0.2, seed, StationSettings.DEFAULT.with(new LinkSettings(200, 250_000, null)));
        List<Envelope> got = mesh.subscribe(5, "Sighting", "");
        Random random = new Random(seed);
        for (int i = 0; i < 100; i++) {
            String sector = random.ints(i % 10 == 0 ? 2000 : 5, 'a', 'z')
                    .mapToObj(Character::toString)
                    .collect(joining());
            mesh.publish(0, TestMesh.sighting("fire", sector));
            mesh.run(0.5);
        }
        mesh.run(15);

        assertThat(TestMesh.ids(got)).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(98);
    }

    @Test
    void aBurstIsPacedSoThatAllOfItCanBeRepaired() {
        TestMesh mesh = new TestMesh(Wiring.line(4), 0.05, 1, StationSettings.DEFAULT);
        List<Envelope> got = mesh.subscribe(3, "Sighting", "");
        IntStream.range(0, 2000).forEach(i -> mesh.publish(0, TestMesh.sighting("fire", "Elm")));
        mesh.run(60);

        assertThat(TestMesh.ids(got)).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(1990);
        assertThat(mesh.world.station(0).isDrained()).isTrue();
    }

    @Test
    void whatWasSentAsTheLinkBrokeAndWhileAloneArrivesAfterwards() {
        TestMesh mesh = TestMesh.line(3);
        List<Envelope> got = mesh.subscribe(2, "Sighting", "");
        List<String> sent = new ArrayList<>();
        for (int second = 0; second < 100; second++) {
            mesh.wiring.set(0, 1, second < 10 || second > 90);
            sent.add(mesh.publish(0, TestMesh.sighting("fire", "Elm")));
            mesh.run(1);
        }
        mesh.run(10);

        assertThat(TestMesh.ids(got)).containsExactlyInAnyOrderElementsOf(sent);
    }

    @Test
    void aBrokenWayIsReplaced() {
        TestMesh mesh = new TestMesh(Wiring.line(5).set(0, 4, true), 0, 1, StationSettings.DEFAULT);
        List<Envelope> got = mesh.subscribe(2, "Sighting", "");
        for (int second = 0; second < 30; second++) {
            mesh.wiring.set(1, 2, second < 10);
            mesh.publish(0, TestMesh.sighting("fire", "Elm"));
            mesh.run(1);
        }
        mesh.run(5);

        assertThat(TestMesh.ids(got)).doesNotHaveDuplicates().hasSize(30);
    }

    @Test
    void aDatagramThatComesAgainAtTheEndOfItsLifeIsNotDelivered() {
        TestMesh mesh = TestMesh.line(2);
        List<byte[]> sent = new ArrayList<>();
        mesh.world.air().observe((node, datagram) -> sent.add(datagram));
        List<Envelope> got = mesh.subscribe(1, "Sighting", "");
        mesh.publish(0, TestMesh.sighting("fire", "Elm"));
        mesh.run(Seen.FRAME_LIFE_MS / 1000.0);
        List.copyOf(sent).forEach(mesh.world.station(1)::receive);
        mesh.run(10);

        assertThat(got).hasSize(1);
        assertThat(mesh.count(1, "heard.duplicates")).isPositive();
    }

    @Test
    void framesThatAreWellWrappedButMangledDoNoHarm() {
        TestMesh mesh = new TestMesh(
                Wiring.line(3), 0.1, 1, StationSettings.DEFAULT.with(new LinkSettings(200, 250_000, null)));
        mesh.world.start(2, StationSettings.DEFAULT, TestMesh.NO_SCHEMAS);
        List<byte[]> sent = new ArrayList<>();
        mesh.world.air().observe((node, datagram) -> sent.add(datagram));
        List<Envelope> got = mesh.subscribe(2, "Sighting", "");
        IntStream.range(0, 10).forEach(i -> mesh.publish(0, TestMesh.sighting("fire", "Elm")));
        mesh.run(10);
        List<byte[]> samples = List.copyOf(sent);
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            byte[] datagram = samples.get(random.nextInt(samples.size()));
            datagram = Arrays.copyOf(datagram, Math.max(8, datagram.length + random.nextInt(3) - 1));
            datagram[1 + random.nextInt(datagram.length - 3)] = (byte) random.nextInt();
            CRC32C crc = new CRC32C();
            crc.update(datagram, 0, datagram.length - 2);
            ByteBuffer.wrap(datagram).putShort(datagram.length - 2, (short) crc.getValue());
            mesh.world.station(i % 3).receive(datagram);
            mesh.run(0.002);
        }
        mesh.world.start(0, StationSettings.DEFAULT, TestMesh.SIGHTINGS);
        mesh.run(30);
        String id = mesh.publish(0, TestMesh.sighting("flood", "Oak"));
        mesh.run(15);

        assertThat(mesh.count(1, "dropped.garbage")).isGreaterThan(100);
        assertThat(TestMesh.ids(got)).contains(id);
    }
}
