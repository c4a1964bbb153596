package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.manet.Peer;

class PeerCommandTest {
    private static final String READING =
            "{\"@type\": \"Reading\", \"timestamp\": \"2031-03-14T07:00:00Z\", \"stream\": \"%s\", \"state\": \"Severe\", \"metres\": %s}\n";

    @Test
    void publishesFilesAndLinesPastThoseThatAreRefusedAndEndsWhenTheyAreOut() {
        List<String> got = Collections.synchronizedList(new ArrayList<>());
        Run run;
        try (Peer subscriber = Peer.builder().port(0).start()) {
            subscriber.subscribe("Hazard", "ob_channel = 'eu.de'", event -> got.add(event.text()));
            run = Run.withInput(
                    READING.formatted("Elm", 1) + "\n" + READING.formatted("Elm", 460) + READING.formatted("Łyna", 2),
                    "manet",
                    "peer",
                    "--port",
                    0,
                    "--neighbour",
                    "127.0.0.1:" + subscriber.port(),
                    "--schemas",
                    Run.SCHEMAS,
                    "--channel",
                    "eu.de",
                    "--wait",
                    "2m",
                    Run.EVENTS,
                    "-");
        }

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("ready udp://127.0.0.1:"),
                        line -> assertThat(line).startsWith("error: -:3").contains("460"),
                        line -> assertThat(line).startsWith("counted: ").contains("published.events=6"),
                        line -> assertThat(line).startsWith("dropped: "));
        assertThat(got).hasSize(6).anyMatch(event -> event.contains("Łyna"));
    }

    @Test
    void printsSoManyEventsOrEndsOnAFilterThatTurnsOutWrong() {
        Peer source = Peer.builder().port(0).schemas(Path.of(Run.SCHEMAS)).start();
        try {
            List.of("Elm", "Birch", "Birch", "Birch").forEach(river -> source.publish(READING.formatted(river, 1)));
            Function<String, Run> subscribe = filter -> Run.of(
                    "manet",
                    "peer",
                    "--port",
                    0,
                    "--neighbour",
                    "127.0.0.1:" + source.port(),
                    "--subscribe",
                    "Hazard",
                    "--filter",
                    filter,
                    "--count",
                    2,
                    "--format",
                    "ecco");
            CompletableFuture<Run> wrong = CompletableFuture.supplyAsync(() -> subscribe.apply("/Hazard[rivr=Birch]"));
            Run right = subscribe.apply("/Hazard[river=Birch]");

            assertThat(right.status()).as(right.err()).isZero();
            assertThat(right.err()).contains("waits for the mesh");
            assertThat(right.out().split("Birch", -1)).hasSize(3);
            assertThat(wrong.join().status()).isEqualTo(1);
            assertThat(wrong.join().err()).contains("the filter is wrong", "rivr");
        } finally {
            source.close(Duration.ZERO);
        }
    }

    @Test
    void aDurablePublisherGetsItsReceiptFromASubscriberThatEndsOnThatEvent() throws Exception {
        // Both name a third, so that neither needs to know the other's port.
        Peer relay = Peer.builder().port(0).start();
        try {
            Function<String, Run> peer =
                    options -> Run.of((Object[]) ("manet peer --port 0 --durable --wait 2m --schemas " + Run.SCHEMAS
                                    + " --neighbour 127.0.0.1:" + relay.port() + " " + options)
                            .split(" ", -1));
            CompletableFuture<Run> depot =
                    CompletableFuture.supplyAsync(() -> peer.apply("--name depot --subscribe RoadClosure --count 1"));
            Run publisher = peer.apply(Run.EVENTS);

            assertThat(publisher.status()).as(publisher.err()).isZero();
            assertThat(publisher.err()).contains("warning: no gateway or durable subscriber is known to want 3 events");
            assertThat(depot.get().out()).hasLineCount(1).contains("Ford Lane");
        } finally {
            relay.close(Duration.ZERO);
        }
    }

    @Test
    void saysThatItStayedAlone() {
        Run run = Run.of("manet", "peer", "--port", 0, "--wait", "50ms", "--schemas", Run.SCHEMAS, Run.EVENTS);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("stayed alone", "4 events could not be sent", "unsent-at-close=4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--mtu 199 | 2 | from 200",
                "--priority 10 | 2 | from 0 to 9",
                "--count 1 | 2 | need --subscribe",
                "--group 10.0.0.1 | 2 | multicast address",
                "--neighbour nowhere | 2 | HOST:PORT",
                "--mesh-key secret | 2 | put it in a file",
                "--mesh-key-file missing | 1 | missing",
                "--subscribe Hazard --format original | 1 | not their documents",
                "--subscribe Hazard --filter /Hazard[ | 1 | bad-filter",
                "--subscribe Hazard --filter /Hazard[rivr] | 1 | river"
            })
    void refusesBeforeItIsReady(String options, int status, String reason) {
        Run run = Run.of((Object[]) ("manet peer --port 0 --schemas " + Run.SCHEMAS + " " + options).split(" ", -1));

        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(reason).doesNotContain("ready udp");
    }
}
