package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.NOON;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.reader;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.testing.Fixtures;

class IdentityAndTimeTest {
    @Test
    void anElementKeepsItsOwnTypeWhereTheEnvelopeNamesASupertype() {
        Ontology ontology = Fixtures.ontology("ex:Stuck rdfs:subClassOf ex:Lift . ex:Door a owl:Class .");
        String message = "<h:hermes xmlns:h='" + Names.HERMES
                + "'><h:publication><h:publish typename='Lift'>%s</h:publish></h:publication></h:hermes>";

        assertThat(Stream.of("<Stuck/>", "<Stuck xmlns='urn:ex#'/>", "<Door/>")
                        .map(body -> Fixtures.event(ontology, message.formatted(body))
                                .type()
                                .name()))
                .containsExactly("Stuck", "Stuck", "Lift");
    }

    private static final Ontology KEYED = ontology(ORDER_XSD, "shop:order owl:hasKey (shop:id shop:customer) .");

    @Test
    void anEventWithoutAKeyIsNewEachTime() {
        EventReader reader = reader(ontology(ORDER_XSD));

        assertThat(reader.read(order("id='1'", "<customer>c</customer>"))
                        .events()
                        .get(0)
                        .id())
                .isEqualTo("urn:uuid:" + new UUID(0, 1));
        assertThat(reader.read(order("id='1'", "<customer>c</customer>"))
                        .events()
                        .get(0)
                        .id())
                .isEqualTo("urn:uuid:" + new UUID(0, 2));
    }

    @Test
    void randomIdentitiesAreVersionFourAndDifferAcrossThreads() {
        List<UUID> ids = IntStream.range(0, 10_000)
                .parallel()
                .mapToObj(i -> RandomIds.next())
                .toList();

        assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id.version() == 4 && id.variant() == 2);
    }

    @Test
    void aKeyGivesOneIdentityHoweverItsValuesAreWritten() {
        String id = event(KEYED, order("id='001'", "<customer> c </customer><tag>t</tag>"))
                .id();

        assertThat(event(KEYED, PREFIXES + "[] a shop:order ; shop:id 1 ; shop:customer 'c' .")
                        .id())
                .isEqualTo(id);
        assertThat(event(KEYED, order("id='2'", "<customer>c</customer>")).id()).isNotEqualTo(id);
        assertThat(event(KEYED, PREFIXES + "ex:own a shop:order ; shop:id 1 ; shop:customer 'c' .")
                        .id())
                .isEqualTo("urn:ex#own");
    }

    @Test
    void eventsThatLackPartOfTheKeyAreNotTakenForEachOther() {
        EventReader.Result result = reader(KEYED).read(order(""));

        assertThat(result.events().get(0).id()).startsWith("urn:uuid:");
        assertThat(result.warnings()).extracting(Problem::code).containsExactly(Code.MISSING);
    }

    @Test
    void timeIsTheTimestampOrASubpropertyOrElseArrival() {
        Ontology byDue = ontology(ORDER_XSD, "shop:due rdfs:subPropertyOf ob:timestamp .");

        assertThat(event(KEYED, order("timestamp='2020-01-01T02:00:00+02:00'", "<customer/>"))
                        .start())
                .isEqualTo("2020-01-01T00:00:00Z");
        assertThat(event(byDue, order("<due>2021-05-06</due>")).start()).isEqualTo("2021-05-06T00:00:00Z");
        assertThat(event(KEYED, order("")).start()).isEqualTo(NOON);
    }

    @Test
    void timeMayBeAnInterval() {
        Ontology ontology = ontology(ORDER_XSD, "shop:due rdfs:subPropertyOf ob:until .");

        Event event = event(ontology, order("timestamp='2020-01-01T00:00:00'", "<customer/><due>2020-01-03</due>"));

        assertThat(Duration.between(event.start(), event.end())).hasDays(2);
    }

    @net.jqwik.api.Property(seed = "20301")
    void readsInstantsAsTheJdkDoes(
            @ForAll @LongRange(min = -60_000_000_000L, max = 250_000_000_000L) long seconds,
            @ForAll @IntRange(max = 999_999_999) int nanos,
            @ForAll @IntRange(min = -840, max = 840) int offsetMinutes) {
        OffsetDateTime time =
                Instant.ofEpochSecond(seconds, nanos).atOffset(ZoneOffset.ofTotalSeconds(offsetMinutes * 60));

        assertThat(Times.parse(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)))
                .isEqualTo(time.toInstant());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2030",
                "2030-02-29",
                "2030-01-01T24:00:01",
                "2030-01-01T10:00",
                "2030-01-01 10:00:00",
                "2030-01-01+15:00"
            })
    void takesNothingElseForAnInstant(String text) {
        assertThat(Times.parse(text)).isNull();
    }
}
