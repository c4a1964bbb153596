package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.Node;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Shared;

class CommandsTest {
    @TempDir
    Path folder;

    @Test
    void theDemoTellsItsStory() {
        Run run = Run.of("demo");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out())
                .containsSubsequence(
                        "a :alert",
                        "a :RoadClosure",
                        "does not match",
                        "from gauge-7, over the mesh",
                        "a :Reading",
                        "refused it",
                        "found \"460\"",
                        "goes out of range",
                        "40 readings and warnings",
                        "comes back",
                        "2: updated   Severe",
                        "3: resolved",
                        "derived from 38");
    }

    @Test
    void normalizePrintsALineAnEventAndGoesOnAfterARefusal() {
        Run run = Run.of("normalize", "--schemas", Run.SCHEMAS, Run.REFUSED, "missing.xml", Run.EVENTS);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out().lines())
                .hasSize(4)
                .allMatch(line -> line.startsWith("{\"@context\"") && line.contains("\"river\":\""));
        assertThat(run.err().lines())
                .containsExactly(
                        "error: " + Run.REFUSED
                                + "/reading-in-centimetres.xml:4: /Reading/metres: the value is not allowed;"
                                + " found \"460\"; allowed: xsd:double, at least 0, at most 15 [bad-value]",
                        "error: missing.xml: cannot be read: there is no such file or folder [unreadable]");
    }

    @Test
    void normalizeReadsStandardInputAndKeepsToItsLimits() {
        String event = "<urn:a> a <urn:example:flood#Hazard> .";

        assertThat(Run.withInput(event, "normalize", "--schemas", Run.SCHEMAS, "--format", "ecco", "-")
                        .out())
                .startsWith("<Hazard ");
        assertThat(Run.withInput(event, "normalize", "--schemas", Run.SCHEMAS, "--max-event-bytes", "20", "-")
                        .err())
                .contains("max-event-bytes");
    }

    @Test
    void matchPrintsEachPairOnce() {
        Run run = Run.of(
                "match",
                "--schemas",
                Run.SCHEMAS,
                "--subscriptions",
                "../samples/flood/subscriptions.tsv",
                Run.EVENTS,
                Run.EVENTS);

        assertThat(run.status()).isZero();
        assertThat(run.out().replace(Run.EVENTS + "/", "").lines())
                .containsExactly(
                        "dispatcher\t1-alert.xml",
                        "evacuation\t1-alert.xml",
                        "dispatcher\t2-closure.xml",
                        "hydrologist\t3-reading-calm.xml",
                        "dispatcher\t4-reading-high.xml",
                        "hydrologist\t4-reading-high.xml");
    }

    @Test
    void matchReadsASpreadsheetsFileAndNamesItsBadLines() throws IOException {
        String rows =
                "\uFEFFid\ttype\tfilter\r\n\t\t\r\ncalm\tReading\t\"/*[state=\"\"Minor\"\"]\"\t\r\ntypo\tHazard\t/*[rivr=1]\r\n";
        Path file = Files.writeString(folder.resolve("s.tsv"), rows, StandardCharsets.UTF_16LE);

        Run run = Run.of("match", "--schemas", Run.SCHEMAS, "--subscriptions", file, Run.EVENTS);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out().lines()).containsExactly("calm\t" + Run.EVENTS + "/3-reading-calm.xml");
        assertThat(run.err().lines())
                .singleElement()
                .asString()
                .contains("s.tsv:4: ", "found \"rivr\"; allowed: river");
    }

    @ParameterizedTest
    @ValueSource(strings = {"paper", "cap", "cot", "epcis", "quakeml", "siri"})
    void matchGivesTheAcceptanceAnswers(String family) throws IOException {
        Stream<Object> options = Stream.of(
                "match",
                "--subscriptions",
                Shared.path("acceptance/cases/" + family + ".subscriptions.tsv"),
                "--schemas");

        Run run = Run.of(Stream.concat(options, Shared.inputs(family).stream()).toArray());

        assertThat(run.status()).isZero();
        assertThat(run.out().replaceAll("\t.*/", "\t").lines())
                .containsExactlyInAnyOrderElementsOf(Shared.lines(family + ".expected.tsv"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"paper", "cap", "cot", "epcis", "quakeml", "siri"})
    void matchAnswersTheSameFromImportedTurtle(String family) throws IOException {
        List<Path> inputs = Shared.inputs(family);
        List<Path> schemas = List.of(inputs.get(0));
        if (Files.isDirectory(inputs.get(0))) {
            try (Stream<Path> files = Files.list(inputs.get(0))) {
                schemas = files.toList();
            }
        }
        for (Path schema : schemas) {
            String name = schema.getFileName().toString();
            Files.writeString(
                    folder.resolve(name.replace(".xsd", ".ttl")),
                    name.endsWith(".xsd") ? Run.of("schema", "import", schema).out() : Files.readString(schema));
        }
        Path subscriptions = Shared.path("acceptance/cases/" + family + ".subscriptions.tsv");
        Stream<Object> options = Stream.of("match", "--subscriptions", subscriptions, "--schemas", folder);

        Run run = Run.of(Stream.concat(options, inputs.stream().skip(1)).toArray());

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out().replaceAll("\t.*/", "\t").lines())
                .containsExactlyInAnyOrderElementsOf(Shared.lines(family + ".expected.tsv"));
    }

    @Test
    void importRefusesWhatIsNoXsd() {
        Run run = Run.of("schema", "import", Run.SCHEMAS + "/hazard.ttl");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("hazard.ttl: the file is no XSD");
    }

    @Test
    void aDurableSubscribeDoesNotMakeAgainWhatAnOperatorHasRemoved(@TempDir Path data) throws Exception {
        try (Node node = Node.builder(data).port(0).httpPort(0).start()) {
            CompletableFuture<Run> subscriber = CompletableFuture.supplyAsync(
                    () -> Run.of("subscribe", "--url", node.url(), "Heartbeat", "--durable", "me"));
            String beat = "{\"@type\": \"Heartbeat\", \"publisher\": \"dam\", \"timestamp\": \"2030-01-01T00:00:00Z\"}";
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !node.status().subscriptions().isEmpty());
            Run.of("publish", "--url", node.url(), Files.writeString(data.resolve("beat.json"), beat));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> node.status().subscriptions().get(0).backlog() == 0);

            Run.of("subscription", "remove", "me", "--node", node.httpUrl());

            assertThat(subscriber.get().status()).isEqualTo(1);
            assertThat(subscriber.get().err()).contains("no longer has the subscription me");
            assertThat(node.status().subscriptions()).isEmpty();
        }
    }

    @Test
    void ruleTestTakesARuleForTheTestsBesideIt() throws IOException {
        Path untested = Files.writeString(folder.resolve("new.epl"), "select * from Hazard");

        assertThat(Run.of("rule", "test", "../samples/rules/alerts/services.incidents")
                        .out())
                .contains("passed, 0 failed");
        assertThat(Run.of("rule", "test", untested).err()).contains("no tests beside it", "new.test.yaml");
    }

    @Test
    void publishAndADurableSubscribeMeetAtANode() throws Exception {
        try (Node node = Node.builder(folder)
                .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS))))
                .port(0)
                .httpPort(0)
                .start()) {
            Object[] subscribe = {
                "subscribe",
                "--url",
                node.url(),
                "Hazard",
                "--filter",
                "/*[river='Alder']",
                "--durable",
                "me",
                "--count",
                "2"
            };
            CompletableFuture<Run> first = CompletableFuture.supplyAsync(() -> Run.of(subscribe));
            while (node.status().subscriptions().isEmpty() && !first.isDone()) {
                Thread.onSpinWait();
            }

            Run published =
                    Run.of("publish", "--url", node.url(), Run.REFUSED, Run.EVENTS, Run.EVENTS + "/2-closure.xml");

            assertThat(published.status()).isEqualTo(1);
            assertThat(published.out()).isEqualTo("published 5 files to events\n");
            assertThat(published.err())
                    .contains("reading-in-centimetres.xml:4: /Reading/metres")
                    .endsWith("[bad-value]\n");
            assertThat(first.get().out()).hasLineCount(2).containsSubsequence("W-2041", "Ford Lane");
            assertThat(Run.of("subscribe", "--url", node.url(), "Hazard", "--durable", "me", "--filter", "/*[[")
                            .err())
                    .contains("[bad-filter]");
            assertThat(Run.of("subscribe", "--url", node.url(), "Hazrd", "--durable", "me")
                            .err())
                    .contains("[unknown-type]");
            assertThat(Run.of(subscribe).out()).hasLineCount(2).containsSubsequence("\"metres\":4.6", "Ford Lane");
            assertThat(Run.of("subscribe", "--url", node.url(), "Hazrd").err()).contains("allowed: Hazard");
            String mistyped = "ASK { ?this flood:rivr 'Alder' }";
            assertThat(Run.of("subscribe", "--url", node.url(), "Hazard", "--sparql", mistyped)
                            .err())
                    .contains("allowed: river");
        }
    }

    @Test
    void onlyThePublisherWithTheSameClientIdCancels(@TempDir Path data) {
        try (Node node = Node.builder(data).port(0).httpPort(0).start()) {
            BiFunction<String, String, String> activeAfter = (publisher, fields) -> {
                Run.withInput(
                        "{\"@type\": \"BaseEvent\", " + fields + "}",
                        "publish",
                        "--url",
                        node.url(),
                        "--client-id",
                        publisher,
                        "-");
                return Run.of("active", "--node", node.httpUrl()).out();
            };

            assertThat(activeAfter.apply("desk", "\"@id\": \"urn:w:1\", \"expires\": \"2999-01-01T00:00:00Z\""))
                    .containsSubsequence("urn:w:1", "desk");
            assertThat(activeAfter.apply("stranger", "\"cancels\": \"urn:w:1\""))
                    .contains("urn:w:1");
            assertThat(activeAfter.apply("desk", "\"cancels\": \"urn:w:1\"")).isEmpty();
        }
    }

    @Test
    void saysWhenNoNodeAnswers() throws IOException {
        int closed;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = socket.getLocalPort();
        }

        Run run = Run.of("publish", "--url", "tcp://127.0.0.1:" + closed, Run.EVENTS);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("no node answers at tcp://127.0.0.1:" + closed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            normalise                                | ontobus normalize
            rule                                     | subcommand: check, test
            publish --url foo x                      | tcp://HOST:PORT
            subscribe --url tcp://h:99999 Hazard     | tcp://HOST:PORT
            normalize a.xml                          | --schemas
            normalize --schemas s --format yaml a    | is not one of jsonld, turtle
            serve --data d --port 70000              | is not a port
            serve --data d --repeat-window soon      | a duration such as
            subscribe Hazard --count 0               | 1 or more
            publish --topic alerts a.xml             | must be events
            """)
    void wrongUsageExitsWithTwo(String arguments, String words) {
        Run run = Run.of((Object[]) arguments.split(" ", -1));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(words);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "demo ", "serve ", "publish ", "subscribe ", "normalize ", "match "})
    void helpOpensWithAnExample(String command) {
        assertThat(Run.of((Object[]) (command + "--help").split(" ", -1)).out())
                .startsWith("Example:\n  ontobus " + command);
    }
}
