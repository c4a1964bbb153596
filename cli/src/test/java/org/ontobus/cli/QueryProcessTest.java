package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three real processes, asked by the commands that a user would type. */
@Tag("long")
class QueryProcessTest {
    private static final String STOCKS = "../samples/stocks/";

    @TempDir
    Path folder;

    private final Map<String, Served> servers = new HashMap<>();
    private final Map<String, Process> processes = new HashMap<>();
    private final Map<String, Served.Urls> urls = new HashMap<>();

    @AfterEach
    void stop() throws InterruptedException {
        for (Served server : servers.values()) {
            server.killAll();
        }
    }

    @Test
    void aQueryIsHandedOffOutlivesItsBuddyAndHasItsRowsWhenItsClientIsBack() throws Exception {
        start("a");
        awaitReady("a");
        start("b");
        start("c");
        awaitReady("b");
        awaitReady("c");
        assertThat(at("a", "table", "add", "companies", STOCKS + "companies.csv")
                        .out())
                .containsPattern("companies +3 +symbol, name, sector");
        assertThat(at("b", "add", "busy", "SELECT symbol, volume FROM Stock WHERE volume > 10 STORE only top 3 volume")
                        .out())
                .contains("runs on b");
        assertThat(at("a", "add", "window", "SELECT symbol FROM Stock WHERE volume > 20 STORE = 30 minutes")
                        .out())
                .contains("runs on b");
        at(
                "b",
                "add",
                "sums",
                "SELECT name, SUM(volume) AS total FROM Stock JOIN companies USING (symbol) GROUP BY name STORE last 1");
        assertThat(at("c", "explain", "window").out())
                .contains("b, as a buddy of a", "of 2: busy, window", "QuerySim 0.83");
        publish("a", "ALD", 100);
        publish("a", "BRK", 15);

        assertThat(at("b", "hand-off", "--to", "c").out()).containsPattern("busy +running +c ");
        publish("b", "ALD", 50);
        awaitResults("a", "sums", "{'name':'Alder Pumps','total':150}");
        awaitResults("a", "window", "{'symbol':'ALD'}", "{'symbol':'ALD'}");

        processes.get("c").destroyForcibly().waitFor();
        publish("a", "CRW", 70);
        eventually(() -> assertThat(at("b", "results", "window").out()).endsWith("{\"symbol\":\"CRW\"}\n"));
        assertThat(at("b", "explain", "window").out()).contains("a, where it was added");

        start("c");
        awaitReady("c");
        awaitResults("c", "window", "{'symbol':'ALD'}", "{'symbol':'ALD'}", "{'symbol':'CRW'}");
        String[] top = {"{'symbol':'ALD','volume':100}", "{'symbol':'CRW','volume':70}", "{'symbol':'ALD','volume':50}"
        };
        awaitResults("c", "busy", top);

        assertThat(at("c", "remove", "window").out()).isEqualTo("removed window\n");
        assertThat(at("a", "results", "window").err()).contains("there is no such query");
        assertThat(at("a", "list").out().lines().skip(1))
                .map(line -> line.split(" ", 2)[0])
                .containsExactly("busy", "sums");
    }

    private void start(String name) throws IOException {
        Served server = servers.computeIfAbsent(name, unused -> new Served(folder.resolve(name)));
        Files.createDirectories(folder.resolve(name));
        List<String> options = new ArrayList<>(List.of(
                "--name",
                name,
                "--registrar",
                "a",
                "--schemas",
                STOCKS + "stock.ttl",
                "--buddy-timeout",
                "1s",
                "--buddy-wait",
                "20s"));
        if (!name.equals("a")) {
            options.addAll(List.of("--peer", URI.create(urls.get("a").jms()).getAuthority()));
        }
        processes.put(name, server.start(options.toArray(String[]::new)));
    }

    private void awaitReady(String name) throws IOException {
        urls.put(name, servers.get(name).said(processes.get(name), "ready"));
    }

    private Run at(String node, Object... arguments) {
        return Run.of(Stream.of(
                        Stream.of("query"),
                        Stream.of(arguments),
                        Stream.of("--node", urls.get(node).http()))
                .flatMap(each -> each)
                .toArray());
    }

    private void publish(String node, String symbol, int volume) {
        String event = "{\"symbol\": \"%s\", \"volume\": %d}".formatted(symbol, volume);
        assertThat(Run.withInput(event, "publish", "--url", urls.get(node).jms(), "--topic", "events.Stock", "-")
                        .err())
                .isEmpty();
    }

    private void awaitResults(String node, String query, String... rows) {
        eventually(() -> assertThat(
                        at(node, "results", query).out().replace('"', '\'').lines())
                .containsExactly(rows));
    }

    private static void eventually(ThrowingRunnable check) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .untilAsserted(check);
    }
}
