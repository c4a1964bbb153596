package org.ontobus.manet.transcoding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.manet.coding.Codebook;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.coding.RoundTrips;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Shared;

class TranscoderTest {
    private static final String LONG =
            "The river is rising. It will reach the bridge by noon, and the square by night.";
    private static final String REPORTS = """
            ex:Report a owl:Class . ex:Brief rdfs:subClassOf ex:Report . ex:Site a owl:Class .
            ex:text rdfs:domain ex:Report ; owl:equivalentProperty ex:body ; ob:preferred true ; rdfs:subPropertyOf ex:words .
            ex:title rdfs:domain ex:Report . ex:log rdfs:domain ex:Report . ex:trace rdfs:subPropertyOf ex:log .
            ex:site rdfs:domain ex:Report ; rdfs:range ex:Site . ex:name rdfs:domain ex:Site . ex:photo rdfs:domain ex:Site .
            """;

    private static Envelope report(Ontology ontology, String turtle) {
        return Envelope.of(
                Fixtures.event(ontology, Fixtures.PREFIXES + "<urn:e> a " + turtle.replace("LONG", LONG) + " ."));
    }

    /** What goes of a report, by these annotations. */
    private static List<String> thin(String annotations, String turtle) {
        Ontology ontology = Fixtures.ontology(REPORTS + annotations);
        return values(new Transcoder(ontology).abridge(report(ontology, turtle)).event());
    }

    private static List<String> values(Event event) {
        return values(event.root(), "").toList();
    }

    private static Stream<String> values(Field node, String path) {
        return node.children().stream()
                .flatMap(field -> field.isNode()
                        ? values(field, path + field.property().name() + "/")
                        : Stream.of(path + field.property().name() + "=" + field.lexical()));
    }

    @Test
    void anEventThatIsThinAlreadyIsHandedBack() {
        Ontology ontology =
                Fixtures.ontology(REPORTS + "ex:Report ob:thin [ ob:property ex:text ; ob:maxChars 200 ] .");
        Envelope envelope = report(ontology, "ex:Report ; ex:text 'LONG'");

        assertThat(new Transcoder(ontology).abridge(envelope)).isSameAs(envelope);
    }

    @Test
    void anAbridgedEnvelopeSaysSoAndKeepsTheRest() {
        Ontology ontology =
                Fixtures.ontology(REPORTS + "ob:BaseEvent ob:thin [ ob:property ob:timestamp ; ob:omit true ] .");
        Event full = report(ontology, "ex:Brief ; ob:timestamp '2020-01-01T00:00:00Z'")
                .event();
        Envelope thin = new Transcoder(ontology)
                .abridge(new Envelope(full, "c", "p", Map.of("k", 1L), 8, Fixtures.NOON, false));

        assertThat(thin.holding(full)).isEqualTo(new Envelope(full, "c", "p", Map.of("k", 1L), 8, Fixtures.NOON, true));
        assertThat(thin.event())
                .usingRecursiveComparison()
                .comparingOnlyFields("id", "sourceType", "start", "end")
                .isEqualTo(full);
        assertThat(thin.event().types()).isEqualTo(full.types());
        assertThat(values(thin.event())).isEmpty();
        RoundTrips.assertSurvives(new Codebook(ontology), thin.event());
    }

    @Test
    void rulesFollowSubtypesEquivalentsAndSubproperties() {
        assertThat(thin(
                        "ex:Report ob:thin [ ob:property ex:body ; ob:maxChars 30 ], [ ob:property ex:log ; ob:omit true ] .",
                        "ex:Brief ; ex:text 'LONG' ; ex:trace 'x' ; ex:site [ ex:log 'y' ; ex:name 'n' ]"))
                .containsExactly("text=The river is rising. …", "words=The river is rising. …", "site/name=n");
    }

    @Test
    void theNearestClassDecides() {
        String rules = """
                ob:BaseEvent ob:thin [ ob:property ex:log, ex:mark, ex:title ; ob:omit true ] .
                ex:Brief ob:thin [ ob:property ex:log ] . ex:Site ob:thin [ ob:property ex:mark ] .""";
        String content = " ; ex:log 'a' ; ex:mark 'b' ; ex:site [ ex:log 'c' ; ex:mark 'd' ; ex:title 'e' ]";

        assertThat(thin(rules, "ex:Report" + content)).containsExactly("site/mark=d");
        assertThat(thin(rules, "ex:Brief" + content)).containsExactly("log=a", "site/log=c", "site/mark=d");
    }

    @Test
    void aSubtypeAddsToWhatIsKept() {
        String rules =
                "ex:Report ob:thin [ ob:keep ex:site ], [ ob:property ex:site ; ob:keep ex:name ] . ex:Brief ob:thin [ ob:keep ex:log ] .";
        String content = " ; ex:title 't' ; ex:trace 'x' ; ex:other 'o' ; ex:site [ ex:name 'n' ; ex:photo 'p' ]";

        assertThat(thin(rules, "ex:Report" + content)).containsExactly("site/name=n");
        assertThat(thin(rules, "ex:Brief" + content)).containsExactly("trace=x", "log=x", "site/name=n");
    }

    @Test
    void aSummaryStandsInOnlyInItsOwnLanguage() {
        assertThat(thin(
                        "ex:Report ob:thin [ ob:property ex:log ; ob:maxChars 30 ; ob:summary ex:title ] .",
                        "ex:Report ; ex:title 'Flood'@en ; ex:log 'LONG'@en, 'LONG'@de, 'short'@en"))
                .containsExactly("title=Flood", "log=Flood", "log=The river is rising. …", "log=short");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            One two three four five       | 16 | One two three…
            Winds to 5 m. per second here | 22 | Winds to 5 m. per…
            No. Then a long sentence here | 22 | No. Then a long…
            a     b     c                 | 5  | a b c
            川が増水しています。高台へ避難してください。 | 14 | 川が増水しています。…
            😀😀😀😀😀                     | 3  | 😀😀…
            abce\u0301fgh                 | 5  | abc…
            """)
    void anExtractEndsAtTheBestBoundaryThatFits(String text, int most, String extract) {
        assertThat(Extracts.shorten(text, "", most)).contains(extract);
    }

    @Test
    void anXmlValueWithAttributesIsShortenedToo() {
        Ontology ontology = Fixtures.ontology(
                Fixtures.ORDER_XSD,
                "shop:order ob:thin [ ob:property shop:sku ; ob:maxChars 30 ], [ ob:property shop:tag ; ob:omit true ] .");
        Event order = Fixtures.event(
                ontology, Fixtures.order("<tag by='me'>t</tag><line><sku xml:lang='en'>" + LONG + "</sku></line>"));

        assertThat(values(new Transcoder(ontology).abridge(Envelope.of(order)).event()))
                .containsExactly(
                        "customer=c",
                        "line/sku/lang=en",
                        "line/sku/value=The river is rising. …",
                        "line/sku=The river is rising. …");
    }

    @Test
    void aBrokenImageIsLeftOutAndABrokenPolygonGoesWhole() {
        Ontology ontology = Fixtures.ontology(
                REPORTS
                        + "ex:Site ob:thin [ ob:property ex:photo ; ob:grey true ], [ ob:property ex:name ; ob:maxPoints 5 ] .");
        Transcoder transcoder = new Transcoder(ontology);
        Envelope envelope = report(
                ontology,
                "ex:Report ; ex:site [ ex:photo 'data:image/png;base64,AAAA', <http://example.org/p.png> ; ex:name '1,2 x' ]");

        assertThat(values(transcoder.abridge(envelope).event()))
                .containsExactly("site/photo=http://example.org/p.png", "site/name=1,2 x");
        assertThat(List.of(transcoder.unreadableImages(), transcoder.unsimplifiedPlaces()))
                .containsExactly(1L, 1L);
    }

    @Test
    void onlyTheReductionsThatAFilterNeedsAreGivenUp() {
        Ontology ontology = Fixtures.ontology(
                REPORTS
                        + "ex:Report ob:thin [ ob:property ex:log, ex:site ; ob:omit true ], [ ob:property ex:title, ex:name ; ob:maxChars 30 ] .");
        String logs = IntStream.range(0, 500).mapToObj(i -> "'" + i + "'").collect(joining(", "));
        Envelope full = report(
                ontology,
                "ex:Report ; ex:title 'LONG' ; ex:log " + logs + " ; ex:site [ ex:name 'LONG' ; ex:photo 'p' ]");
        Transcoder transcoder = new Transcoder(ontology);
        Function<List<String>, List<String>> needing = needed -> values(transcoder
                .abridge(full, event -> values(event).containsAll(needed))
                .event());

        assertThat(needing.apply(List.of("log=77", "site/photo=p")))
                .containsExactly(
                        "title=The river is rising. …", "log=77", "site/name=The river is rising. …", "site/photo=p");
        assertThat(needing.apply(List.of("title=" + LONG))).containsExactly("title=" + LONG);
        assertThat(needing.apply(List.of("never"))).containsExactly("title=The river is rising. …");
        assertThat(transcoder.abridge(full, full.event()::equals)).isSameAs(full);
    }

    /** The sizes that it prints are those of docs/thin-links.md. */
    @Test
    @Tag("long")
    void realAlertsAndTheirHazardsShrinkAlikeAtAnyGateway() throws IOException {
        List<Path> inputs = Shared.inputs("cap");
        Ontology ontology = Schemas.read(List.of(inputs.get(0), Path.of("../schemas/hazard")))
                .compile();
        List<SchemaFile> reversed = new ArrayList<>(ontology.schemas().files());
        Collections.reverse(reversed);
        Ontology elsewhere = new Schemas(reversed).compile();
        Transcoder transcoder = new Transcoder(ontology);
        Codebook codebook = new Codebook(ontology);
        Codebook other = new Codebook(elsewhere);
        Map<String, long[]> sizes = new TreeMap<>();
        for (Path file : inputs.subList(1, inputs.size())) {
            for (Event event :
                    Fixtures.reader(ontology).read(Files.readAllBytes(file)).events()) {
                byte[] full = codebook.encode(Envelope.of(event));
                byte[] thin = codebook.encode(transcoder.abridge(Envelope.of(event)));
                if (full.length < 350) {
                    assertThat(other.encode(new Transcoder(elsewhere).abridge(other.decode(full, Fixtures.NOON))))
                            .isEqualTo(thin);
                }
                long[] sums = sizes.computeIfAbsent(event.type().name(), unused -> new long[3]);
                sums[0]++;
                sums[1] += full.length;
                sums[2] += thin.length;
            }
        }
        sizes.forEach((type, sums) ->
                System.out.println(type + ": events, full and abridged bytes " + Arrays.toString(sums)));

        assertThat(ontology.warnings()).isEmpty();
        assertThat(sizes.values()).allMatch(sums -> sums[2] < sums[1] * 0.85);
    }
}
