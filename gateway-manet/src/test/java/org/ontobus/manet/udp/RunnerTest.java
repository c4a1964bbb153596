package org.ontobus.manet.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.problems.RefusedException;

@Timeout(60)
class RunnerTest {
    private static Runner start(UdpSettings udp) {
        return Runner.start(udp, StationSettings.DEFAULT, TestMesh.SIGHTINGS, new MemoryShelf());
    }

    @Test
    void anEventCrossesNeighboursOfWhichOnlyOneNamesTheOther() throws Exception {
        try (Runner source = start(UdpSettings.loopback());
                Runner relay = start(UdpSettings.loopback(source.port()));
                Runner member = start(UdpSettings.loopback(relay.port()))) {
            CompletableFuture<String> got = new CompletableFuture<>();
            member.execute(station -> station.subscriptions()
                    .add(
                            new Interest("Sighting", ""),
                            (envelope, edition) -> got.complete(envelope.event().id())));
            String id = source.call(station -> {
                Station.Read read = station.read(reader -> reader.read(TestMesh.sighting("flood", "north")));
                station.publish(Envelope.of(read.result().events().get(0)), read.edition());
                return read.result().events().get(0).id();
            });
            assertThat(got.get()).isEqualTo(id);
        }
    }

    @Test
    void goesOnAfterAFaultInATaskOrATimer() {
        try (Runner runner = start(UdpSettings.loopback())) {
            CompletableFuture<Boolean> later = new CompletableFuture<>();
            runner.offer(station -> {
                station.host().agenda().after(0, () -> {
                    throw new IllegalStateException("a timer");
                });
                station.host().agenda().after(1, () -> later.complete(true));
                throw new StackOverflowError();
            });
            later.join();
            assertThat(runner.counters().get("faults")).isEqualTo(2);
            assertThatThrownBy(() -> runner.call(station -> station.read(reader -> reader.read("<no/>"))))
                    .isInstanceOf(RefusedException.class);
        }
    }

    @Test
    void refusesWorkWhenFullOrClosedAndDoesAllThatItTook() {
        Runner runner = start(UdpSettings.loopback());
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        AtomicInteger done = new AtomicInteger();
        runner.offer(station -> gate.join());
        long taken = IntStream.range(0, 1000)
                .filter(i -> runner.offer(station -> done.incrementAndGet()))
                .count();
        gate.complete(true);
        runner.close();

        assertThat(taken).isBetween(1L, 256L).isEqualTo(done.get());
        assertThat(runner.offer(station -> {})).isFalse();
        assertThatThrownBy(() -> runner.execute(station -> {})).hasMessageContaining("left the mesh");
    }

    @Test
    void namesWhatCannotBeHad() {
        assertThatThrownBy(() -> start(new UdpSettings(6161, List.of("nosuch0"), null, List.of())))
                .hasMessageContaining("nosuch0")
                .hasMessageContaining("lo");
        try (Runner first = start(UdpSettings.loopback())) {
            assertThatThrownBy(() -> start(new UdpSettings(
                            first.port(),
                            List.of(),
                            null,
                            UdpSettings.loopback(first.port()).neighbours())))
                    .hasMessageContaining("cannot use UDP port " + first.port());
        }
        assertThatThrownBy(() -> UdpSettings.group("mesh.example")).hasMessageContaining("multicast address");
        assertThatThrownBy(() -> new UdpSettings(6161, List.of(), UdpSettings.group("10.0.0.1"), List.of()))
                .hasMessageContaining("multicast address");
    }
}
