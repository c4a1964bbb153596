package org.ontobus.ontology.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.Property;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Shared;

/** What the shipped mappings, and an author's own, say of the lives of events. */
class LivesTest {
    private static final String RAIN = "data/cap/events/tw-fifows-extremely-rain-2024%s.xml";
    private static final String CAP = """
            <alert xmlns='urn:oasis:names:tc:emergency:cap:1.%d'><identifier>%s</identifier><sender>s</sender>
            <sent>%s</sent><status>Actual</status><msgType>%s</msgType><scope>Public</scope><references>%s</references>%s</alert>""";
    private static final String TEN = "2030-01-01T10:00:00+02:00";
    private static final String NOON = "2030-01-01T12:00:00+02:00";
    private static final String TICKETS = """
            @prefix ob: <urn:ontobus:core#> . @prefix ex: <urn:ex#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
            ex:Ticket rdfs:subClassOf ob:BaseEvent ; owl:hasKey ( ex:number ) . ex:number rdfs:domain ex:Ticket ; rdfs:range xsd:int .
            ex:Refund rdfs:subClassOf ob:BaseEvent . ex:of rdfs:domain ex:Refund .
            """;

    private static @Nullable EventReader shipped;

    private static EventReader reader() {
        if (shipped == null) {
            shipped = Fixtures.reader(Schemas.read(List.of(
                            Shared.path("data/cap/schema"),
                            Shared.path("data/cot/schema"),
                            Path.of("../schemas/hazard")))
                    .compile());
        }
        return shipped;
    }

    @Test
    void theRealChainsLinkThoughTheirReferencesAreASecondOff() throws IOException {
        Map<String, List<Event>> documents = new LinkedHashMap<>();
        for (String time : List.of(
                "04221412", "04221457", "04221712", "04222113", "04230229", "04240315", "04241011", "04241022")) {
            documents.put(
                    time,
                    reader().read(Files.readAllBytes(Shared.path(RAIN.formatted(time))))
                            .events());
        }
        List<String> links = new ArrayList<>();
        documents.forEach((later, enders) -> documents.forEach((earlier, ended) -> {
            if (endsAll(enders, ended)) {
                links.add(later + (Life.of(enders.get(1)).isCancellation() ? " cancels " : " supersedes ") + earlier);
            }
        }));

        assertThat(links)
                .containsExactly(
                        "04221457 supersedes 04221412",
                        "04221712 supersedes 04221457",
                        "04222113 cancels 04221712",
                        "04241011 supersedes 04240315",
                        "04241022 supersedes 04240315",
                        "04241022 supersedes 04241011");
        assertThat(documents.get("04221712"))
                .extracting(event -> Life.of(event).expires())
                .containsOnly(Instant.parse("2024-04-22T15:00:00Z"));
        assertThat(Life.stated(documents.get("04222113").get(1), Property.LifePart.CANCELS))
                .as("a reference that is right gives the very identity")
                .isEqualTo(documents.get("04221712").get(0).id());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | s,a,2030-01-01T08:00:00+00:00
            2 | s,a,2030-01-01T10:00:00-00:00
            2 | s,a,yesterday
            2 | s,a
            2 | s, other, 2030-01-01T10:00:00+02:00, s, a, 2030-01-01T10:00:00+02:00
            """)
    void aCancelWithNoInfoEndsTheAlertAndItsHazardsHoweverItsReferenceIsWritten(int version, String references) {
        List<Event> warning = cap(version, "a", TEN, "Alert", "", info("Severe", NOON) + info("Minor", TEN));
        List<Event> cancel = cap(version, "b", NOON, "Cancel", references, "");

        assertThat(warning)
                .extracting(event -> Life.of(event).expires())
                .containsExactly(Times.parse(NOON), Times.parse(NOON), Times.parse(TEN));
        assertThat(cancel).hasSize(1);
        assertThat(Life.of(cancel.get(0)).isCancellation()).isTrue();
        assertThat(endsAll(cancel, warning)).isTrue();
        assertThat(endsAll(cancel, cap(version, "c", TEN, "Alert", "", ""))).isFalse();
    }

    @Test
    void theTimeCountsWhereASenderUsesOneIdentifierThroughout() {
        List<Event> first = cap(2, "a", TEN, "Alert", "", info("Minor", NOON));
        List<Event> update = cap(2, "a", NOON, "Update", "s,a," + TEN, info("Severe", NOON));

        assertThat(endsAll(update, first)).isTrue();
        assertThat(endsAll(update, update)).isFalse();
    }

    @Test
    void aReferenceThatNamesNothingIsWarnedOfAndSuchACancelIsNotInForce() {
        EventReader.Result result = reader().read(CAP.formatted(2, "b", NOON, "Update", "a", info("Severe", NOON)));

        assertThat(result.warnings())
                .extracting(Problem::message)
                .containsExactly("the reference has no identifier, so it names no event");
        assertThat(cap(2, "b", NOON, "Cancel", "", info("Severe", NOON)))
                .extracting(Life::of)
                .containsExactly(Life.NONE, Life.NONE);
        assertThat(cap(2, "b", NOON, "Ack", "s,a," + TEN, ""))
                .extracting(Life::of)
                .containsExactly(Life.NONE);
    }

    @Test
    void anAlertThatIsReadAgainFromAnyFormatHasTheSameLifeOnce() {
        Event alert =
                cap(2, "b", NOON, "Update", "s,a," + TEN, info("Severe", NOON)).get(0);

        for (Format format : List.of(Format.JSONLD, Format.TURTLE, Format.RDFXML, Format.ECCO, Format.HERMES)) {
            EventReader.Result again = reader().read(format.write(alert));
            assertThat(again.warnings()).as("%s", format).isEmpty();
            assertThat(again.events()).extracting(Life::of).containsExactly(Life.of(alert), Life.of(alert));
            assertThat(Life.stated(again.events().get(0), Property.LifePart.SUPERSEDES))
                    .doesNotContain(" ");
        }
    }

    @Test
    void whatCursorOnTargetTellsIsInForceUntilItIsStale() {
        String cot = """
                <event version='2.0' uid='u' type='%s' how='m-g' time='2030-01-01T10:00:00Z' start='2030-01-01T10:00:00Z'
                stale='2030-01-01T10:05:00Z'><point lat='1' lon='2' hae='0' ce='1' le='1'/></event>""";

        assertThat(reader().read(cot.formatted("a-h-G")).events())
                .hasSize(3)
                .extracting(event -> Life.of(event).expires())
                .containsOnly(Instant.parse("2030-01-01T10:05:00Z"));
        assertThat(reader().read(cot.formatted("b-a-o-can")).events())
                .extracting(Life::of)
                .containsExactly(Life.NONE, Life.NONE);
    }

    @Test
    void aKeyGivesTheIdentityOfAnotherTypesEventAndThatEndsAWholeChainOfMappings() {
        EventReader reader = own("""
                ex:Refund ob:life [ ob:cancels [ ob:keyOf ex:Ticket ; ob:key ( "of" ) ] ] .
                ex:Seat rdfs:subClassOf ob:BaseEvent . ex:Meal rdfs:subClassOf ob:BaseEvent .
                [] a ob:Mapping ; ob:from ex:Ticket ; ob:to ex:Seat ; ob:id 1 .
                [] a ob:Mapping ; ob:from ex:Seat ; ob:to ex:Meal ; ob:id 2 .""");
        List<Event> ticket = reader.read("{\"@type\":\"Ticket\",\"number\":7}").events();
        List<Event> refund =
                reader.read("{\"@type\":\"Refund\",\"of\":\"007\"}").events();

        assertThat(Life.of(refund.get(0)).cancels())
                .containsExactly(ticket.get(0).id());
        assertThat(ticket).hasSize(3);
        assertThat(endsAll(refund, ticket)).isTrue();
    }

    @Test
    void aComputedValueThatIsWrongRefusesTheEvent() {
        EventReader reader = own("ex:Refund ob:life [ ob:expires \"of\" ] .");

        assertThatThrownBy(() -> reader.read("{\"@type\":\"Refund\",\"of\":\"soon\"}"))
                .hasMessageContainingAll("expires is no dateTime", "soon");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ex:Refund ob:life [ ob:cancels [ ob:key ( "of" ) ] ] .                            | Refund has no owl:hasKey
            ex:Refund ob:life [ ob:cancels [ ob:keyOf ex:Ticket ; ob:key ( "of" "of" ) ] ] .  | ( "number" )
            ex:Refund ob:life [ ob:cancels [ ob:keyOf ex:Ticket ] ] .                         | ob:key needs a list
            ex:Refund ob:life [ ex:of "of" ] .                                                | ob:life cannot give this property
            ex:Refund ob:life "of" .                                                          | in square brackets
            ex:Refnd ob:life [ ob:expires "of" ] .                                            | Refund
            ex:Ticket ob:loose ex:of .                                                        | ob:loose names one of several parts
            """)
    void aMistakeIsRefusedOnLoading(String turtle, String message) {
        assertThatThrownBy(() -> own(turtle))
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll(message, "tickets.ttl:5");
    }

    /** Whether each of the one ends each of the other. */
    private static boolean endsAll(List<Event> enders, List<Event> ended) {
        return enders.stream()
                .allMatch(ender -> ended.stream()
                        .noneMatch(event -> Collections.disjoint(Life.of(ender).ends(), Life.names(event))));
    }

    private static List<Event> cap(int version, String id, String sent, String kind, String references, String infos) {
        return reader().read(CAP.formatted(version, id, sent, kind, references, infos))
                .events();
    }

    private static String info(String severity, String expires) {
        return "<info><category>Met</category><event>rain</event><urgency>Future</urgency><severity>%s</severity><certainty>Likely</certainty><expires>%s</expires></info>"
                .formatted(severity, expires);
    }

    private static EventReader own(String turtle) {
        return new EventReader(new Schemas(List.of(new SchemaFile("tickets.ttl", TICKETS + turtle))).compile());
    }
}
