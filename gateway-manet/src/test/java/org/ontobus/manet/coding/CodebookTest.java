package org.ontobus.manet.coding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class CodebookTest {
    /** The bytes depend on the core, which grows from release to release and travels with an edition. This one stays as it is. */
    private static final String CORE = Fixtures.PREFIXES + """
            ob:BaseEvent a owl:Class .
            ob:id a rdf:Property, owl:FunctionalProperty ; rdfs:domain ob:BaseEvent .
            ob:publisher a rdf:Property, owl:FunctionalProperty ; rdfs:domain ob:BaseEvent .
            ob:timestamp a rdf:Property, owl:FunctionalProperty ; rdfs:domain ob:BaseEvent .
            ob:Mapping rdfs:label "mapping" .
            ob:from a owl:AnnotationProperty . ob:to a owl:AnnotationProperty .""";

    private static final Ontology SHOP =
            Fixtures.schemas(Fixtures.ORDER_XSD, """
            shop:line rdfs:subPropertyOf ex:portion . ex:Warehouse a owl:Class . ex:Riverside a ex:Warehouse .
            ex:Reading a owl:Class ; owl:hasKey ( ex:serial ) . ex:serial rdfs:domain ex:Reading .
            ex:Echo a owl:Class . ex:heard rdfs:domain ex:Echo .
            [] a ob:Mapping ; ob:from ex:Reading ; ob:to ex:Echo ; ex:heard "serial" .""").compileOn(CORE);
    private static final Codebook CODEBOOK = new Codebook(SHOP);

    private static List<Event> read(String document) {
        return new EventReader(SHOP, Limits.DEFAULT, InstantSource.fixed(Fixtures.NOON), new ShortIds(new Random(1)))
                .read(document)
                .events();
    }

    private static Event order(String customer) {
        return read(Fixtures.order("", "<customer>" + customer + "</customer>")).get(0);
    }

    private static int size(Event event) {
        return RoundTrips.assertSurvives(CODEBOOK, event).length;
    }

    private static int costOf(String text) {
        return size(order(text)) - size(order(""));
    }

    private static Event holding(Event event, List<Field> fields) {
        return new Event(
                event.id(),
                event.types(),
                event.sourceType(),
                Field.node(event.root().property(), "", fields, 0),
                event.start(),
                event.end(),
                event.arrival());
    }

    @Test
    void namesCostNothingHoweverLong() {
        List<Integer> sizes = new ArrayList<>();
        for (String name : List.of("q", "q" + "ZyXwVuTsRq".repeat(20))) {
            Ontology ontology = Fixtures.ontology(
                    "ex:%1$sT a owl:Class . ex:%1$s rdfs:domain ex:%1$sT . ex:%1$sI a ex:%1$sT .".formatted(name));
            Event event =
                    Fixtures.event(ontology, Fixtures.PREFIXES + "[] a ex:%1$sT ; ex:%1$s ex:%1$sI .".formatted(name));
            byte[] coded = RoundTrips.assertSurvives(new Codebook(ontology), event);
            assertThat(new String(coded, UTF_8)).doesNotContain("ZyXw", "urn:");
            sizes.add(coded.length);
        }
        assertThat(sizes.get(1)).isEqualTo(sizes.get(0));
    }

    /** A change here needs a new version of the wire format. */
    @Test
    void theBytesAreTheSameOnEveryMachine() {
        Event event = read(Fixtures.order("id='007' timestamp='2030-01-01T11:59:30.250+01:00'", """
                <customer>Ada Byron, née Milbanke</customer><state>paid</state><tag>1.5,2.5 1.75,2.25 1,2 1.5,2.5</tag>
                <line><sku>deadbeef01234567</sku><price currency='EUR'>18.00</price></line><extra><a b='c'/></extra>"""))
                .get(0);

        assertThat(HexFormat.of().formatHex(RoundTrips.assertSurvives(CODEBOOK, event)))
                .isEqualTo("d7fa2f6ff930ea150a3ab7a1cda69983734473a23df0307ddf3bb0c4e029c9b1b79a23c5"
                        + "a4ccc6fa61a645be9fb7ee8a9f037b8fe6d10345b8145f35a1954db513b0a2c01b7a5c");
    }

    /** Stored events name their edition by it, so a later release must come to the same. */
    @Test
    void theSameFilesAndCoreGiveTheSameEditionInEveryRelease() {
        Schemas files =
                new Schemas(List.of(new SchemaFile("a.ttl", "<urn:a#A> a <http://www.w3.org/2002/07/owl#Class> .")));
        Ontology ontology = files.compileOn("<urn:ontobus:core#BaseEvent> a <http://www.w3.org/2002/07/owl#Class> .");

        assertThat(HexFormat.of().toHexDigits(new Edition(ontology).id())).isEqualTo("5fab9099");
    }

    @Test
    void keyedIdentitiesAreWorkedOutAgain() {
        List<Event> events = read("{\"@type\": \"Reading\", \"serial\": 7, \"timestamp\": \"2030-01-01\"}");

        assertThat(events).extracting(Event::id).hasSize(2).allMatch(id -> id.startsWith(Event.KEYED));
        assertThat(size(events.get(0))).isLessThan(16);
        // It names its source, but not itself.
        assertThat(size(events.get(1))).isBetween(16, 31);
        assertThat(size(holding(events.get(0), List.of()))).isBetween(16, 31);
    }

    @Test
    void eachKindOfValueCostsAboutWhatItSays() {
        Random random = new Random(1);
        byte[] bytes = new byte[3000];
        random.nextBytes(bytes);
        String ring = IntStream.range(0, 200)
                .mapToObj(i -> String.format(
                        Locale.ROOT, "%.4f,%.4f", 47 + Math.sin(i / 32.0) / 4, 8 + Math.cos(i / 32.0) / 4))
                .collect(joining(" "));

        assertThat(costOf(Base64.getMimeEncoder(76, new byte[] {'\n'}).encodeToString(bytes)))
                .isLessThan(3015);
        assertThat(costOf("data:image/png;base64," + Base64.getEncoder().encodeToString(bytes)))
                .isLessThan(3020);
        assertThat(costOf(HexFormat.of().formatHex(bytes))).isLessThan(3008);
        assertThat(costOf(new UUID(random.nextLong(), random.nextLong()).toString()))
                .isLessThan(20);
        assertThat(costOf(order("").id())).isLessThan(3);
        assertThat(costOf(ring)).isLessThan(ring.length() / 7);
        assertThat(costOf("Water is rising fast near the old bridge.")).isLessThan(24);
        assertThat(costOf("so it goes on. ".repeat(20_000))).isLessThan(1000);
    }

    @Test
    void allOfAnEnvelopeComesBack() {
        Event event = order("c");
        Map<String, Object> properties = Map.of(
                "a",
                "1",
                "b",
                Long.MIN_VALUE,
                "c",
                0.25,
                "d",
                Math.PI,
                "e",
                true,
                "f",
                -0.0,
                "g",
                Double.NaN,
                "",
                "\ud83d",
                "ob_grid",
                true,
                "ob_rule",
                "r");
        for (Instant expires : List.of(Fixtures.NOON.plusMillis(60_001), Instant.MAX, Instant.EPOCH.minusNanos(1))) {
            Envelope envelope = new Envelope(event, "eu.de", "ridge", properties, 9, expires, true);

            assertThat(CODEBOOK.decode(CODEBOOK.encode(envelope), Fixtures.NOON).holding(event))
                    .isEqualTo(envelope);
        }
    }

    @Test
    void whatARuleAddsComesBack() {
        Event read = order("c");
        Field stamp = Field.value(
                SHOP.typeSystem().property("urn:ex#by"), Field.Role.ELEMENT, Datatype.STRING, "r", Field.STAMPED);
        Event derived = new Event(
                read.id(),
                List.of(read.type(), SHOP.type("Warehouse"), SHOP.baseEvent()),
                "urn:elsewhere#Type",
                holding(read, List.of(stamp)).root(),
                Fixtures.NOON.minusNanos(5),
                Fixtures.NOON.plusSeconds(9),
                Fixtures.NOON);

        RoundTrips.assertWrittenAlike(CODEBOOK, derived);
    }

    @Test
    void whatNoPeerCouldReadIsRefusedByItsSender() {
        Event event = order("c");
        Field tag =
                Field.value(SHOP.typeSystem().property("urn:shop#tag"), Field.Role.ELEMENT, Datatype.STRING, "t", 0);
        Event foreign = Fixtures.event(Fixtures.ontology("ex:Other a owl:Class ."), "{\"@type\": \"Other\"}");

        assertThat(Fixtures.refusal(() -> size(holding(event, Collections.nCopies(200_000, tag))))
                        .code())
                .isEqualTo(Code.TOO_LARGE);
        assertThat(Fixtures.refusal(() -> size(foreign)).message()).endsWith("the ontology has no type urn:ex#Other");
    }

    /** Each level holds the one below twice, once under the superproperty. */
    @Test
    void sharedFieldsCountAsOftenAsAWriterWouldMeetThem() {
        List<Field> fields = List.of();
        for (int i = 0; i < 20; i++) {
            fields = List.of(
                    Field.node(SHOP.typeSystem().property("urn:shop#line"), "", fields, 0),
                    new Field(
                            SHOP.typeSystem().property("urn:ex#portion"),
                            Field.Role.INFERRED,
                            Datatype.NODE,
                            "",
                            "",
                            fields,
                            0));
        }
        Event doubling = holding(order("c"), fields);

        assertThat(Fixtures.refusal(() -> CODEBOOK.encode(Envelope.of(doubling)))
                        .code())
                .isEqualTo(Code.TOO_LARGE);
    }

    @Test
    void theDeepestEventThatCanBeReadCanBeCoded() {
        int depth = Limits.WIDEST.eventDepth() - 2;
        String document = Fixtures.order("<extra>" + "<a>".repeat(depth) + "</a>".repeat(depth) + "</extra>");

        size(new EventReader(SHOP, Limits.WIDEST, InstantSource.system(), UUID::randomUUID)
                .read(document)
                .events()
                .get(0));
    }

    @Test
    void noiseIsGarbage() {
        Random random = new Random(1);
        for (int i = 0; i < 600; i++) {
            byte[] noise = new byte[i < 256 ? 2000 : i == 256 ? 0 : 300];
            Arrays.fill(noise, (byte) i);
            if (i > 256) {
                random.nextBytes(noise);
            }
            assertThatThrownBy(() -> CODEBOOK.decode(noise, Fixtures.NOON)).isInstanceOf(Garbage.class);
        }
    }
}
