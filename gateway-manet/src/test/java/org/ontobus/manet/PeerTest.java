package org.ontobus.manet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

@Timeout(90)
class PeerTest {
    private static final Schemas FLOOD = Schemas.read(List.of(Path.of("../samples/flood/schemas")));

    @TempDir
    Path data;

    private final List<Peer> peers = new ArrayList<>();
    private final List<Problem> warnings = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Delivery> got = new LinkedBlockingQueue<>();

    @AfterEach
    void close() {
        peers.forEach(peer -> peer.close(Duration.ZERO));
    }

    @Test
    void getsItsOwnEventsByChannelSelectorAndXPathInItsFormat() throws Exception {
        Peer peer = start(peer().name("gauge-7").schemas(FLOOD));
        peer.subscribe(
                Selection.of("Hazard")
                        .channel("eu.#")
                        .where("site = 'weir' AND ob_format = 'turtle'")
                        .xpath("/Hazard[severity='Severe']"),
                got::add);
        Publication severe = Publication.of(reading("Severe")).channel("eu.de").property("site", "weir");

        peer.publish(severe.channel("us"));
        peer.publish(severe.property("site", 3));
        peer.publish(Publication.of(reading("Minor")).channel("eu.de").property("site", "weir"));
        String id = peer.publish(severe.priority(9)).id();

        Delivery event = got.take();
        assertThat(List.of(event.id(), event.publisher(), event.channel(), event.priority()))
                .containsExactly(id, "gauge-7", "eu.de", 9);
        assertThat(event.text()).contains("a :Reading");
        assertThat(event.text(Format.JSONLD)).contains("\"river\":\"Alder\"");
        assertThat(peer.drain(Duration.ZERO)).isEqualTo(new Backlog(4, 0, 0, List.of()));
        peer.close(Duration.ZERO);
        assertThat(peer.counters()).containsEntry("dropped.unsent-at-close", 4L);
        assertThatIllegalStateException().isThrownBy(() -> peer.publish(severe));
    }

    @Test
    void refusesAtOnceWhatItCanTellIsWrong() {
        Peer peer = start(peer().schemas(FLOOD).patience(Duration.ZERO).maxEventBytes(1000));

        assertThatThrownBy(() -> peer.subscribe(Selection.of("Hazard").xpath("/Hazard[severty='x']"), got::add))
                .hasMessageContaining("severity");
        assertThatThrownBy(() -> Selection.of("Unknown").xpath("/Unknown[")).isInstanceOf(RefusedException.class);
        assertThatThrownBy(() -> Selection.of("Unknown").where("a = = 1")).isInstanceOf(RefusedException.class);
        assertThatThrownBy(() -> peer.subscribe("Hazard", "ob_format = 'original'", got::add))
                .hasMessageContaining("not their documents");
        assertThatThrownBy(() -> peer.publish(reading("Severe").replace("4.6", "460")))
                .hasMessageContaining("found \"460\"");
        assertThatThrownBy(() -> peer.publish(reading("Severe") + " ".repeat(1000)))
                .hasMessageContaining("max-event-bytes");
        assertThatThrownBy(() -> peer.publish("<Unknown/>")).hasMessageContaining("the mesh brought no definition");
        assertThatThrownBy(() -> Publication.of("").channel("eu.#")).hasMessageContaining("no channel");
        assertThatThrownBy(() -> peer.subscribe(Selection.of("Hazard").durable("log"), got::add))
                .hasMessageContaining("needs a name");
        assertThat(peer.counters()).doesNotContainKey("published.events");
    }

    @Test
    void aPeerWithoutSchemasWaitsForThemAndLearnsThatAFilterIsWrong() throws Exception {
        Peer source = start(peer().schemas(FLOOD));
        Peer bare = start(peer(source).patience(Duration.ofSeconds(80)));
        Subscription wrong = bare.subscribe(Selection.of("Hazard").xpath("/Hazard[severty='Severe']"), got::add);
        Subscription right = bare.subscribe("Hazard", "severity = 'Severe'", got::add);
        assertThat(right.isWaiting()).isTrue();
        CompletableFuture<Published> early = CompletableFuture.supplyAsync(() -> bare.publish(reading("Minor")));

        String id = source.publish(reading("Severe")).id();

        assertThat(got.take().id()).isEqualTo(id);
        assertThat(early.get().events().get(0).type().name()).isEqualTo("Reading");
        right.checked().get();
        assertThatThrownBy(wrong.checked()::get).hasMessageContaining("severty");
        assertThat(warnings)
                .extracting(Problem::code)
                .containsExactly(Code.UNKNOWN_TYPE, Code.UNKNOWN_TYPE, Code.UNKNOWN_NAME);
    }

    @Test
    void closingSendsWhatIsQueuedAndPublishingWaitsForRoom() throws Exception {
        Peer source = start(peer().outbox(10).schemas(FLOOD).patience(Duration.ofSeconds(80)));
        start(peer(source).schemas(FLOOD)).subscribe("Reading", "", got::add);

        List<String> ids = IntStream.range(0, 50)
                .mapToObj(i -> source.publish(reading("Minor")).id())
                .toList();
        source.close();

        assertThat(source.counters().keySet())
                .noneMatch(name -> name.equals("dropped.outbox-full") || name.equals("dropped.unsent-at-close"));
        List<String> delivered = new ArrayList<>();
        while (delivered.size() < ids.size()) {
            delivered.add(got.take().id());
        }
        assertThat(delivered).containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void aHandlerThatBlocksOrFailsHoldsUpNothingElse() throws Exception {
        Peer peer = start(peer().schemas(FLOOD).patience(Duration.ZERO));
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        peer.subscribe("Reading", "", event -> {
            gate.join();
            got.add(event);
            throw new IllegalStateException("a fault of the application");
        });
        for (int i = 0; i < 60; i++) {
            peer.publish(reading("Minor").replace("Alder", "A".repeat(100_000)));
        }
        long dropped = peer.counters().get("dropped.slow-subscriber");
        gate.complete(true);

        for (long i = dropped; i < 60; i++) {
            got.take();
        }
        assertThat(dropped).isBetween(10L, 30L);
        assertThat(peer.counters().get("faults")).isBetween(59 - dropped, 60 - dropped);
    }

    @Test
    void durableEventsOutlastBothEndsAndComeAgainUntilAHandlerTakesThem() throws Exception {
        Selection hazards = Selection.of("Hazard").durable("log");
        Peer source = start(peer().schemas(FLOOD).data(data.resolve("source")));
        Peer member = start(peer(source).name("depot").data(data.resolve("member")));
        member.subscribe(hazards, got::add);
        assertThatIllegalStateException().isThrownBy(() -> member.subscribe(hazards, got::add));
        String first =
                source.publish(Publication.of(reading("Minor")).durable()).id();
        assertThat(got.take().id()).isEqualTo(first);
        assertThat(source.drain(Duration.ofSeconds(80)).isEmpty()).isTrue();
        member.close(Duration.ZERO);

        String second =
                source.publish(Publication.of(reading("Severe")).durable()).id();
        assertThat(source.drain(Duration.ZERO))
                .extracting(Backlog::unconfirmed, Backlog::awaited)
                .containsExactly(1, List.of("depot"));
        assertThat(source.counters()).doesNotContainValue(0L);
        source.close(Duration.ZERO);
        assertThat(source.counters().keySet()).noneMatch(name -> name.endsWith("-at-close"));

        Peer resumed = start(peer().schemas(FLOOD).data(data.resolve("source")));
        AtomicInteger calls = new AtomicInteger();
        start(peer(resumed).name("depot").data(data.resolve("member"))).subscribe(hazards, event -> {
            if (calls.getAndIncrement() == 0) {
                throw new IllegalStateException("a fault of the application");
            }
            got.add(event);
        });
        assertThat(resumed.drain(Duration.ofSeconds(80)).isEmpty()).isTrue();
        assertThat(got).extracting(Delivery::id).containsExactly(second);
    }

    @Test
    void anAggregatesResultHasPlainValues() throws Exception {
        Peer peer = start(peer().schemas(FLOOD));
        CompletableFuture<AggregateResult> first = new CompletableFuture<>();
        peer.aggregate(
                "peaks: SELECT river, COUNT(*), MAX(metres) AS peak FROM Reading GROUP BY river EVERY 1s", result -> {
                    if (!result.rows().isEmpty()) {
                        first.complete(result);
                    }
                });
        peer.publish(Publication.of(Files.readAllBytes(Path.of("../samples/flood/events/4-reading-high.xml")))
                .aggregateOnly());

        AggregateResult result = first.get(60, TimeUnit.SECONDS);
        assertThat(List.of(result.query(), result.nodes(), result.sources())).isEqualTo(List.of("peaks", 1L, 1L));
        assertThat(result.rows())
                .containsExactly(Map.of("river", "Alder", "COUNT(*)", BigDecimal.ONE, "peak", new BigDecimal("4.6")));
    }

    private Peer.Builder peer(Peer... neighbours) {
        Peer.Builder builder = Peer.builder().port(0).queryPeriod(Duration.ofMillis(500));
        Stream.of(neighbours).forEach(each -> builder.neighbour("127.0.0.1", each.port()));
        return builder.onWarning(warnings::add);
    }

    private Peer start(Peer.Builder builder) {
        Peer peer = builder.start();
        peers.add(peer);
        return peer;
    }

    private static String reading(String state) {
        return "<Reading xmlns='urn:example:gauge' timestamp='2031-03-14T06:30:00Z'><stream>Alder</stream><state>"
                + state + "</state><metres>4.6</metres></Reading>";
    }
}
