package org.ontobus.cli.manet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.manet.Delivery;
import org.ontobus.manet.Peer;

/** Broadcast and multicast, which are tried only within a namespace. */
class MediaTest {
    @TempDir
    Path folder;

    @Test
    void peersMeetOnLoopbackByDefaultAndOnAnInterfaceInEachWay() throws Exception {
        try (Namespaces line = namespaces()) {
            // Two of the addresses are duplicates, and so never become usable.
            line.ip(0, """
                    link add air type veth peer name ground
                    address add 10.62.0.1/24 dev air
                    address add fe80::60/64 dev air
                    address add fe80::61/64 dev air nodad
                    address add fe80::62/64 dev air
                    address add fe80::60/64 dev ground nodad
                    address add fe80::62/64 dev ground nodad
                    link set air up
                    link set ground up""");
            try (Child pairs = new Child(folder, line.prefix(0), Pairs.class.getName())) {
                pairs.until("all pairs", () -> pairs.out().size() == 4);

                assertThat(pairs.out())
                        .containsExactly(
                                "udp://239.255.61.61:6161 on lo got 0",
                                "udp://10.62.0.255:6161 on air got 1",
                                "udp://239.1.2.3:6161 on air got 2",
                                "udp://[ff02:0:0:0:0:0:0:6161]:6161 on air got 3");
            }
        }
    }

    private static Namespaces namespaces() {
        try {
            return new Namespaces(1);
        } catch (IOException e) {
            return Assumptions.abort("needs network namespaces: " + e.getMessage());
        }
    }

    /** Two peers on each medium, all with one port. */
    static final class Pairs {
        public static void main(String[] arguments) {
            List<Peer.Builder> media = List.of(
                    Peer.builder(),
                    Peer.builder().on("air"),
                    Peer.builder().on("air").group("239.1.2.3"),
                    Peer.builder().on("air").group("ff02::6161"));
            List<CompletableFuture<String>> results = new ArrayList<>();
            for (Peer.Builder medium : media) {
                CompletableFuture<Delivery> got = new CompletableFuture<>();
                Peer subscriber = medium.schemas(Path.of("../samples/flood/schemas/gauge.xsd"))
                        .start();
                subscriber.subscribe("Reading", "", got::complete);
                medium.name(String.valueOf(results.size()))
                        .start()
                        .publish(
                                "{\"@type\": \"Reading\", \"timestamp\": \"2031-03-14T07:00:00Z\", \"stream\": \"Elm\", \"state\": \"Minor\", \"metres\": 1}");
                results.add(got.thenApply(event -> subscriber.place() + " got " + event.publisher()));
            }
            results.forEach(result -> System.out.println(result.join()));
        }
    }
}
