package org.ontobus.cli.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.status.Limit;
import org.ontobus.cli.Run;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.logging.Logging;
import org.ontobus.ontology.Schemas;

class FollowTest {
    @TempDir
    Path folder;

    private int writes;

    @BeforeAll
    static void quiet() {
        Logging.toStandardError();
    }

    @Test
    void givesTheRowsThatAreNewOrChangedOnceTheFileStandsStill() throws IOException {
        Path path = folder.resolve("Stock.csv");
        FollowedFile file = new FollowedFile(path, warning -> {});
        Supplier<List<String>> look = () -> file.look().stream()
                .map(change -> change.number() + " " + change.json())
                .toList();

        write(path, "symbol,price\nA,1.50\nB,2\n");
        assertThat(look.get()).isEmpty();
        assertThat(look.get())
                .containsExactly("1 {\"symbol\":\"A\",\"price\":1.50}", "2 {\"symbol\":\"B\",\"price\":2}");
        assertThat(look.get()).isEmpty();

        write(path, "");
        assertThat(Stream.generate(look).limit(2)).allMatch(List::isEmpty);
        write(path, "\ufeffprice;symbol\r\n3;B\r\n1,50;A\r\n1,50;A\r\n;C\r\n");
        assertThat(look.get()).isEmpty();
        assertThat(look.get())
                .containsExactly(
                        "1 {\"price\":3,\"symbol\":\"B\"}",
                        "3 {\"price\":1.50,\"symbol\":\"A\"}",
                        "4 {\"symbol\":\"C\"}");

        write(path, "price;symbol;open\nlots;B;soon\n1,50;A\n1,50;A\n2,25;C;TRUE\n");
        assertThat(look.get()).isEmpty();
        assertThat(look.get())
                .as("a word changes no other row")
                .containsExactly(
                        "1 {\"price\":\"lots\",\"symbol\":\"B\",\"open\":\"soon\"}",
                        "4 {\"price\":\"2.25\",\"symbol\":\"C\",\"open\":\"true\"}");
    }

    @Test
    void aQuerySeesAWatchedFileChangeAndABadRowStopsNothing() throws Exception {
        Path path = Files.copy(Path.of("../samples/stocks/Stock.csv"), folder.resolve("Stock.csv"));
        try (Node node = Node.builder(folder.resolve("data"))
                .schemas(Schemas.read(List.of(Path.of("../samples/stocks/stock.ttl"))))
                .port(0)
                .httpPort(0)
                .start()) {
            Function<String, String> results = query ->
                    Run.of("query", "results", query, "--node", node.httpUrl()).out();
            node.queries().add("all", "SELECT symbol FROM Stock");
            Run added = Run.withInput(
                    "SELECT symbol, price FROM Stock\nWHERE price ROSE BY 5% PER symbol",
                    "query", "add", "rising", "-", "--node", node.httpUrl());
            assertThat(added.out()).contains("queries.rising");
            CompletableFuture<Run> run = new CompletableFuture<>();
            Thread follower = new Thread(() -> run.complete(Run.of("publish", "--url", node.url(), "--follow", path)));
            follower.start();
            try {
                Awaitility.await().until(() -> results.apply("all").lines().count() == 3);
                write(path, Files.readString(path).replace("8.25", "lots").replace("131.50", "140.10"));
                Awaitility.await()
                        .until(() -> results.apply("rising").equals("{\"symbol\":\"CRW\",\"price\":140.10}\n"));

                try (Client slow = Client.connect(node.url(), "slow")) {
                    Client.Poll poll = slow.poll("events.Stock", "", "log");
                    node.subscriptions().limit(new Upkeep.Named("log", ""), new Limit(1, 0, Limit.WhenFull.REFUSE));
                    write(path, "symbol\nX\nY\n");
                    Awaitility.await().until(() -> node.status().events().refused() > 1);
                    poll.next(Duration.ofMinutes(1)).acknowledge();
                    Awaitility.await().until(() -> results.apply("all").endsWith("\"X\"}\n{\"symbol\":\"Y\"}\n"));
                }
            } finally {
                follower.interrupt();
            }
            assertThat(run.get().err()).contains("Stock.csv, row 2: ", "lots", "waiting for room");
            assertThat(results.apply("all").lines()).hasSize(6);

            Run wrong = Run.of("query", "add", "x", "SELECT prize FROM Stock", "--node", node.httpUrl());
            assertThat(wrong.status()).isEqualTo(1);
            assertThat(wrong.err()).contains("line 1, column 8", "allowed: price");
        }
    }

    private void write(Path path, String text) throws IOException {
        Files.setLastModifiedTime(Files.writeString(path, text), FileTime.fromMillis(++writes * 1000L));
    }
}
