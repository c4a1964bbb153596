package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.broker.grid.Rendezvous;
import org.ontobus.broker.storage.Member;
import org.ontobus.cli.jms.Client;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.ontology.Schemas;

/** A real grid of three, as an operator meets it at any of its nodes. */
class GridCommandsTest {
    private static final List<String> STREAMS =
            List.of("Alder", "Birch", "Cedar", "Dove", "Elm", "Fir", "Gorse", "Hazel");

    @TempDir
    Path folder;

    private final Map<String, Node> nodes = new LinkedHashMap<>();

    @AfterEach
    void stop() {
        nodes.values().forEach(Node::close);
    }

    @Test
    void aLoneNodeShowsNothingOfAGrid() throws Exception {
        nodes.put(
                "a",
                Node.builder(folder.resolve("a"))
                        .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS))))
                        .port(0)
                        .httpPort(0)
                        .start());

        assertThat(at("a", "rule", "add", "../samples/flood/rules").out()).doesNotContain(", on ");
        assertThat(at("a", "status").out()).contains("RULE").doesNotContain("grid", "NODE", "LINK", "HOME");
        assertThat(at("a", "grid", "log").out()).contains("no log");
        assertRefused(at("a", "grid", "retire", "b"), "no such node");
        assertRefused(at("a", "grid", "retire", "ontobus"), "ontobus is the registrar");
    }

    @Test
    void changesGoToTheRegistrarAndAStuckLinkIsNamedUntilItsNodeIsRetired() throws Exception {
        start(node -> node.stuckAfter(Duration.ofMillis(1)));
        Path memo =
                Files.writeString(folder.resolve("memo.ttl"), "<urn:x#Memo> a <http://www.w3.org/2002/07/owl#Class> .");
        Path high = Files.writeString(folder.resolve("high.epl"), "insert into High select metres from Reading");
        Path wrong = Files.writeString(folder.resolve("wrong.epl"), "insert into Low\nselect meters from Reading");

        assertThat(at("b", "schema", "add", "--owner", "kim", memo).status()).isZero();
        assertRefused(at("c", "schema", "rollback", "--owner", "lee"), "belongs to kim");
        assertThat(at("c", "grid", "types", "Memo").out()).containsPattern("Memo +[abc] +urn:x#Memo\n");
        assertThat(at("c", "schema", "rollback", "--owner", "kim").status()).isZero();
        assertRefused(at("b", "grid", "types", "Memo"), "Memo");
        assertRefused(at("b", "rule", "add", wrong), "wrong.epl:2");
        assertRefused(at("b", "rule", "add", "--on", "d", high), "no such member");
        assertRefused(at("b", "rule", "add", "--on", "a,b", high), "--partition-by");
        assertRefused(at("b", "rule", "add", "--partition-by", "rivr", high), "allowed: river");
        assertThat(at("b", "rule", "add", "--on", "c", high).out())
                .isEqualTo("added high, version 1, on c; it declares High\n");
        assertThat(at("a", "rule", "show", "high").out()).isEqualTo(Files.readString(high));
        assertThat(at("b", "grid", "registrar", "b").out()).startsWith("b becomes the registrar; the log is at ");
        assertRefused(at("a", "grid", "retire", "c"), "c is running");

        nodes.remove("c").close();
        publish("a", "Alder", 1);
        eventually(() -> assertThat(at("a", "status").status()).isEqualTo(1));
        eventually(() -> assertThat(at("a", "status").out())
                .contains(
                        "the link to c is stuck: 1 event waits",
                        "grid: 3 nodes, 1 unreachable; the registrar is b",
                        "c is unreachable")
                .containsPattern("\nb +reachable +" + nodes.get("b").ontology().version() + " .* registrar\n")
                .containsPattern("\nc +127.0.0.1:\\d+ +stuck +1 "));
        assertThat(health("a").statusCode()).isEqualTo(503);
        assertThat(health("a").body()).contains("the link to c is stuck");
        assertThat(at("b", "rule", "list").out()).containsPattern("high +c +epl .* unreachable ");
        assertRefused(at("a", "rule", "resume", "high"), "runs on c, which is unreachable");

        eventually(() -> assertThat(at("a", "grid", "retire", "c").out()).startsWith("c is retired"));
        eventually(() -> assertThat(health("a").statusCode()).isEqualTo(200));
        assertThat(at("a", "grid", "log").out())
                .containsPattern("\n1 +\\S+Z +a begins the log\n")
                .containsSubsequence(
                        "b joins", "c joins", "schemas", "high", "b becomes the registrar", "c is retired");

        nodes.remove("b").close();
        eventually(() -> assertThat(at("a", "status").out()).contains("1 unreachable"));
        assertRefused(at("a", "schema", "add", memo), "the registrar b is unreachable");
        assertRefused(at("a", "schema", "rollback"), "the registrar b is unreachable");
        assertRefused(at("a", "rule", "remove", "high"), "the registrar b is unreachable");
        assertRefused(at("a", "grid", "registrar", "a"), "the registrar b is unreachable");
        assertThat(at("a", "grid", "registrar", "a", "--force").out()).contains("by force");
        assertThat(at("a", "rule", "remove", "high").out()).isEqualTo("removed high\n");
    }

    @Test
    void aPartitionedRuleHasOneListOfIncidentsAndOneIdForASilence() throws Exception {
        start(node -> node.allowance(new Allowance(60, 1_000_000, 1000, 1000, 1 << 20)));
        Path rule = Files.writeString(
                folder.resolve("streams.incidents"), "from Reading\ngroup by stream\nseverity metres\nwait 0s\n");
        // The source's name for the key, which events hold as "river".
        assertThat(at("c", "rule", "add", "--partition-by", "stream", rule).out())
                .contains("on a,b,c by stream");
        for (int i = 0; i < STREAMS.size(); i++) {
            publish("b", STREAMS.get(i), i + 1);
        }

        eventually(() -> assertThat(at("c", "incidents", "--limit", 3).out())
                .startsWith("streams: 8 open, of which 3 shown")
                .containsSubsequence("Hazel", "Gorse", "Fir"));
        assertThat(at("a", "status").out()).containsPattern("(streams +[abc] +best effort +\\S+ +\\S+ +[0-6] .*\n){3}");
        assertThat(at("b", "silence", "add", "--for", "1h", "stream <> 'Elm'").out())
                .containsPattern("streams +s1 +active +- +\\S+ +7 ");
        assertThat(at("c", "silence", "add", "--for", "1h", "stream = 'Oak'").out())
                .contains(" s2 ");
        assertRefused(at("c", "silence", "add", "--for", "1h", "straem = 'Oak'"), "straem");
        assertThat(at("a", "silence", "remove", "s2").out()).contains("removed");
        assertThat(at("c", "silence", "list").out().lines()).hasSize(2);
        assertRefused(at("b", "rule", "resume", "streams"), "is not suspended");

        List<Member> members = nodes.get("a").members().charter().orElseThrow().members();
        IntStream.range(0, 1000)
                .mapToObj(i -> "r" + i)
                .filter(stream -> Rendezvous.of(stream, members).name().equals("c"))
                .limit(60)
                .forEach(stream -> publish("c", stream, 1));
        eventually(() -> assertThat(at("b", "rule", "list").out()).contains("suspended on c"));
        assertThat(at("b", "incidents").err()).contains("the partition on c is left out", "suspended");
        assertThat(at("b", "silence", "add", "--for", "1h", "stream = 'Yew'").out())
                .contains(" s3 ");
        String open =
                at("b", "incidents").out().lines().findFirst().orElseThrow().split(";", -1)[0];
        assertThat(at("b", "rule", "resume", "streams").out())
                .startsWith("restarted streams, version 1, on c by stream");
        assertThat(at("a", "incidents").out()).startsWith(open);

        nodes.remove("b").close();
        nodes.remove("a").close();
        eventually(() -> assertRefused(at("c", "silence", "remove", "s1"), "which is unreachable"));
        Run list = at("c", "silence", "list");
        assertThat(list.out()).contains(" s1 ", " s3 ");
        assertThat(list.err()).contains("the partition on a is left out", "the partition on b is left out");
    }

    @Test
    void theDemoTellsItsStoryOverThreeNodes() {
        Run run = Run.of("demo", "--nodes", 3);

        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        assertThat(run.out())
                .containsSubsequence(
                        "on c receives: alert",
                        "went a -> c: 1 event\n",
                        "receives: RoadClosure",
                        "went b -> c: 1 event\n",
                        "it stays on a",
                        "went nothing",
                        "receives: Reading",
                        "went nothing",
                        "refuses it",
                        "adds a type on b",
                        "receives: Landslide, Severe, on the Alder",
                        "3 wait on the link to c",
                        "Birch",
                        "Cedar",
                        "Dove",
                        "went a -> c: 3 events\n",
                        "40 readings and warnings",
                        "3: resolved",
                        "went a -> b: 2 events, a -> c: 3 events\n");
        assertThat(run.out()
                        .lines()
                        .filter(line -> line.contains(" has ontology "))
                        .map(line -> line.replaceAll(".* ", ""))
                        .toList())
                .hasSize(3)
                .satisfies(versions -> assertThat(Set.copyOf(versions)).hasSize(1));
        assertThat(Run.of("demo", "--nodes", 0).status()).isEqualTo(2);
    }

    private void start(UnaryOperator<Node.Builder> more) {
        for (String name : List.of("a", "b", "c")) {
            Node.Builder builder = Node.builder(folder.resolve(name))
                    .name(name)
                    .registrar("a")
                    .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS))))
                    .ticker(() -> 0)
                    .port(0)
                    .httpPort(0);
            nodes.values().forEach(other -> builder.peer(URI.create(other.url()).getAuthority()));
            nodes.put(name, more.apply(builder).start());
        }
    }

    private Run at(String node, Object... arguments) {
        return Run.of(Stream.concat(
                        Stream.of(arguments),
                        Stream.of("--node", nodes.get(node).httpUrl()))
                .toArray());
    }

    private void publish(String node, String stream, int metres) {
        try (Client client = Client.connect(nodes.get(node).url(), null)) {
            client.publish("events", """
                    {"@type": "Reading", "id": 1, "timestamp": "2020-01-01T00:00:00Z", "stream": "%s", "state": "Severe", "metres": %d}""".formatted(stream, metres).getBytes(UTF_8));
        }
    }

    private HttpResponse<String> health(String node) throws Exception {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(nodes.get(node).httpUrl().resolve("/health"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    private static void eventually(ThrowingRunnable check) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .untilAsserted(check);
    }

    private static void assertRefused(Run run, String reason) {
        assertThat(run.err()).contains(reason);
        assertThat(run.status()).isEqualTo(1);
    }
}
