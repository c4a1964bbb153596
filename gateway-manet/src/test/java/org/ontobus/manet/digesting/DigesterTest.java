package org.ontobus.manet.digesting;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.summary.Summary;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.testing.Fixtures;

/** Holds summaries against the filters themselves, on events that keep to their schema and events that do not. */
class DigesterTest {
    private static final Ontology ONTOLOGY = Fixtures.ontology("""
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:t" elementFormDefault="qualified">
              <xs:simpleType name="depth" xmlns="urn:t"><xs:restriction base="xs:double">
                <xs:minInclusive value="10"/><xs:maxInclusive value="25"/></xs:restriction></xs:simpleType>
              <xs:element name="Probe" xmlns:t="urn:t"><xs:complexType><xs:sequence>
                <xs:element name="colour" minOccurs="0" maxOccurs="2"><xs:simpleType><xs:restriction base="xs:string">
                  <xs:enumeration value="red"/><xs:enumeration value="amber"/><xs:enumeration value="green"/>
                </xs:restriction></xs:simpleType></xs:element>
                <xs:element name="depth" type="t:depth" minOccurs="0" maxOccurs="2" nillable="true"/>
                <xs:element name="site" type="xs:string" minOccurs="0"/>
                <xs:element name="wet" type="xs:boolean" minOccurs="0"/>
                <xs:element name="layer" minOccurs="0" maxOccurs="3"><xs:complexType><xs:sequence>
                  <xs:element name="soil" type="xs:string" minOccurs="0"/>
                  <xs:element name="grain" type="xs:decimal" minOccurs="0"/>
                </xs:sequence></xs:complexType></xs:element>
              </xs:sequence><xs:attribute name="count" type="xs:long"/></xs:complexType></xs:element>
            </xs:schema>""", Fixtures.PREFIXES + """
            <urn:t#Probe> ob:validation "report" ; rdfs:subClassOf <urn:u#Sample> .
            <urn:u#Sample> a owl:Class .""");

    private static final List<String> WORDS = List.of("red", "amber", "green", "blue", "re", "18", "true", "");
    private static final List<String> NUMBERS = List.of(
            "-0", "0", "1", "9.99", "10", "15", "15.0", "17.5", "20", "25", "25.01", "300", "-11", "9007199254740993");
    private static final List<String> OPERATORS = List.of("=", "!=", "<", "<=", ">", ">=");
    private static final List<String> PATHS =
            List.of("colour", "depth", "site", "wet", "count", "layer/soil", "layer/grain");

    private final Edition edition = new Edition(ONTOLOGY);
    private final EventType probe = ONTOLOGY.type("Probe");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aSummaryAdmitsEveryEventThatItsFiltersMatch(long seed) {
        Random random = new Random(seed);
        List<Event> events = Stream.generate(() -> Fixtures.event(ONTOLOGY, document(random)))
                .limit(150)
                .toList();
        List<Digest> digests = events.stream()
                .map(event -> overTheAir(edition.digester().digest(event, true)))
                .toList();
        Summary union = Summary.NOTHING;
        BitSet wantedByUnion = new BitSet();
        int matches = 0;
        int spared = 0;
        for (int round = 0; round < 600; round++) {
            Filter filter = filter(random);
            Summary summary = overTheAir(edition.digester().summary(probe, filter.condition()));
            union = round % 30 == 0 ? summary : overTheAir(union.or(summary));
            wantedByUnion = round % 30 == 0 ? new BitSet() : wantedByUnion;
            for (int i = 0; i < events.size(); i++) {
                if (matches(filter, events.get(i))) {
                    matches++;
                    wantedByUnion.set(i);
                    if (!summary.admits(digests.get(i))) {
                        throw new AssertionError(filter.selector() + " misses " + Format.ECCO.write(events.get(i)));
                    }
                }
                spared += summary.admits(digests.get(i)) ? 0 : 1;
            }
            Summary all = union;
            assertThat(wantedByUnion.stream()).allMatch(i -> all.admits(digests.get(i)));
        }
        assertThat(List.of(matches, spared)).allMatch(count -> count > 10_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            colour = 'red'                     | <colour>green</colour>
            colour <> 'red'                    | <colour>red</colour>
            XPATH '/Probe[colour != red]'      | <colour>red</colour>
            XPATH '/Probe[not(colour = red)]'  | <colour>red</colour>
            colour LIKE 're%'                  | <colour>amber</colour>
            depth > 15 AND depth < 20          | <depth>20</depth>
            depth BETWEEN 15 AND 20            | <depth>14.9</depth>
            depth > 0                          | <site>x</site>
            site IN ('Alder', 'Birch')         | <site>Cedar</site>
            wet = TRUE                         | <wet>0</wet>
            XPATH '/Probe[layer/grain > 50]'   | <layer><grain>3</grain></layer>
            colour = 'red' AND depth + 1 > 3   | <colour>green</colour><depth>12</depth>
            (colour = 'red' AND depth < 15) OR (colour = 'green' AND depth > 20) | <colour>red</colour><depth>24</depth>
            """)
    void itSparesWhatAFilterPlainlyDoesNotWant(String selector, String content) {
        Event event = Fixtures.event(ONTOLOGY, "<Probe xmlns='urn:t'>" + content + "</Probe>");
        Summary summary = edition.digester()
                .summary(probe, edition.filters().selector(probe, selector).condition());

        assertThat(summary.admits(edition.digester().digest(event, true))).isFalse();
        assertThat(summary.admits(edition.digester().digest(event, false))).isTrue();
    }

    @Test
    void aCoveredSubscriptionAddsNothingAndAdjoiningOnesBecomeOne() {
        Summary wide = summary("depth > 12");
        Summary joined = summary("colour = 'red' AND depth < 15").or(summary("colour = 'red' AND depth >= 15"));

        assertThat(bytes(wide.or(summary("depth > 20 AND colour = 'red'")))).isEqualTo(bytes(wide));
        assertThat(bytes(joined)[0]).isEqualTo((byte) 1);
    }

    private Summary summary(String selector) {
        return edition.digester()
                .summary(probe, edition.filters().selector(probe, selector).condition());
    }

    private static boolean matches(Filter filter, Event event) {
        try {
            return filter.condition().holds(event.root(), new Candidate(event));
        } catch (FilterFailure e) {
            return false;
        }
    }

    private Filter filter(Random random) {
        while (true) {
            try {
                return random.nextBoolean()
                        ? edition.filters().selector(probe, test(random, 2, false))
                        : edition.filters()
                                .xpath(
                                        ONTOLOGY.type(random.nextBoolean() ? "Probe" : "Sample"),
                                        "/*[" + test(random, 2, true) + "]");
            } catch (RefusedException e) {
                // Some comparisons make no sense for their type.
            }
        }
    }

    private static String test(Random random, int depth, boolean xpath) {
        String path = xpath ? pick(PATHS, random) : pick(PATHS, random).replace('/', '.');
        String operator =
                xpath ? pick(OPERATORS, random) : pick(OPERATORS, random).replace("!=", "<>");
        boolean numeric = path.matches("depth|count|.*grain") == (random.nextInt(10) > 0);
        String literal = numeric ? pick(NUMBERS, random) : "'" + pick(WORDS, random) + "'";
        return switch (random.nextInt(depth > 0 ? 12 : 7)) {
            case 0 -> xpath ? path : path + (random.nextBoolean() ? " IS NULL" : " IS NOT NULL");
            case 1 -> xpath ? "starts-with(" + path + ", 're')" : path + " LIKE 're%'";
            case 2 ->
                xpath
                        ? "layer["
                                + pick(
                                        List.of("not(soil)", "not(soil = 'red')", "not(grain < 15)", "soil = 'red'"),
                                        random)
                                + pick(List.of(" and ", " or "), random) + "grain " + operator + " 15]"
                        : "wet = " + pick(List.of("TRUE", "FALSE"), random);
            case 7, 8 -> "(" + test(random, depth - 1, xpath) + " and " + test(random, depth - 1, xpath) + ")";
            case 9 -> "(" + test(random, depth - 1, xpath) + " or " + test(random, depth - 1, xpath) + ")";
            case 10, 11 -> "not(" + test(random, depth - 1, xpath) + ")";
            default -> path + " " + operator + " " + literal;
        };
    }

    private static String document(Random random) {
        StringBuilder xml =
                new StringBuilder("<Probe xmlns='urn:t' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'");
        xml.append(random.nextBoolean() ? " count='" + pick(NUMBERS, random) + "'" : "");
        xml.append(random.nextInt(10) == 0 ? " site='red'>" : ">");
        xml.append(some("colour", WORDS, random)).append(some("depth", NUMBERS, random));
        xml.append(random.nextInt(15) == 0 ? "<depth i:nil='true'/>" : "").append(some("site", WORDS, random));
        xml.append(some("wet", List.of("0", "1", "true", "false"), random));
        for (int left = random.nextInt(3); left > 0; left--) {
            xml.append("<layer>")
                    .append(some("soil", WORDS, random))
                    .append(some("grain", NUMBERS, random))
                    .append("</layer>");
        }
        return xml.append("</Probe>").toString();
    }

    private static String some(String name, List<String> values, Random random) {
        int count = pick(List.of(0, 1, 1, 1, 1, 2), random);
        return Stream.generate(
                        () -> pick(random.nextInt(20) == 0 ? List.of("NaN", "INF", "red", " 15 ") : values, random))
                .limit(count)
                .map(value -> "<" + name + ">" + value + "</" + name + ">")
                .collect(joining());
    }

    private static <T> T pick(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }

    private static byte[] bytes(Summary summary) {
        Packer out = new Packer();
        summary.write(out);
        return out.toBytes();
    }

    private static Summary overTheAir(Summary summary) {
        return Summary.read(new Unpacker(bytes(summary)));
    }

    private static Digest overTheAir(Digest digest) {
        Packer out = new Packer();
        digest.write(out);
        Unpacker in = new Unpacker(out.toBytes());
        return Digest.read(in.u16(), in);
    }
}
