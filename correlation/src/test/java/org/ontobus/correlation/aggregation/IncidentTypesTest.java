package org.ontobus.correlation.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.correlation.Harness;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.testing.Fixtures;

/** Incidents as events: their types, their names beside users' own, and their way into other rules. */
class IncidentTypesTest {
    private static final String BY_SITE = "from Alarm\ngroup by site\n";

    private static String alarm(String time, String values) {
        return Drill.document(Drill.time(time), "Alarm " + values);
    }

    @Test
    void aRuleDeclaresASubtypeWithItsKeysAndItsScale() {
        try (Harness harness = Harness.of(
                Drill.ONTOLOGY,
                "site alarms.incidents",
                "from Alarm\ngroup by site, zones, publisher\nkeep max ends, sum load")) {
            harness.send(
                            alarm("0s", "site=n zones=a publisher=probe severity=high ends=+2h load=0.5"),
                            alarm("1m", "site=s severity=medium"))
                    .finish();
            Event first = harness.events().get(0);
            assertThat(first.type().lineage())
                    .extracting(EventType::name)
                    .containsExactly("SiteAlarmsIncident", "Incident", "BaseEvent");
            assertThat(harness.json().get(0).toString())
                    .contains(
                            "\"site\":\"n\"",
                            "\"zones\":[\"a\"]",
                            "\"alertPublisher\":\"probe\"",
                            "\"publisher\":\"site alarms\"",
                            "\"severity\":\"high\"")
                    .contains(
                            "\"revision\":1",
                            "\"maxEnds\":\"2030-01-01T14:00:00Z\"",
                            "\"sumLoad\":0.5",
                            "\"firstSeen\":\"2030-01-01T12:00:00Z\"",
                            "urn:uuid:");
            // In the alphabet, high comes first.
            Condition worse = new Filters(harness.rules.ontology(), Limits.DEFAULT)
                    .selector(first.type(), "severity > 'medium'")
                    .condition();
            assertThat(harness.events().subList(0, 2))
                    .extracting(event -> worse.holds(event.root(), new Candidate(event)))
                    .containsExactly(true, false);
        }
    }

    @ParameterizedTest
    @CsvSource({"Page, urn:ops#Page, n", "Incident, urn:ontobus:core#Incident, ''"})
    void aRuleMayEmitATypeThatExists(String name, String iri, String site) {
        try (Harness harness = Harness.of(Drill.ONTOLOGY, "ops.incidents", BY_SITE + "severity load\nemit " + name)) {
            harness.send(alarm("0s", "site=n load=2")).finish();
            assertThat(harness.rules.ontology()).isSameAs(Drill.ONTOLOGY);
            assertThat(harness.events()).extracting(event -> event.type().iri()).containsExactly(iri, iri);
            assertThat(harness.values("site")).containsOnly(site);
            assertThat(harness.values("groupKey")).containsOnly("site=n");
        }
    }

    @ParameterizedTest
    @CsvSource({"repeat 4h, P1D", "repeat 2d, P6D", "repeat never, P360D"})
    void eachRevisionSupersedesTheLastAndTheResolvedOneCancels(String repeat, Duration lease) {
        try (Harness harness = Harness.of(Drill.ONTOLOGY, "ops.incidents", BY_SITE + repeat)) {
            List<Event> revisions = harness.send(
                            alarm("0s", "site=n severity=medium"), alarm("1m", "site=n severity=high"))
                    .finish()
                    .events();

            assertThat(harness.values("state")).startsWith("firing", "updated").endsWith("resolved");
            assertThat(revisions).extracting(Event::id).doesNotHaveDuplicates();
            for (int i = 0; i < revisions.size(); i++) {
                List<String> last =
                        i == 0 ? List.of() : List.of(revisions.get(i - 1).id());
                assertThat(Life.of(revisions.get(i)))
                        .isEqualTo(
                                i == revisions.size() - 1
                                        ? new Life(null, List.of(), last)
                                        : new Life(revisions.get(i).end().plus(lease), last, List.of()));
            }
        }
    }

    @Test
    void oneRulesIncidentsHideAnothersAlertsUntilTheyAreResolved() {
        try (Harness harness = Harness.of(
                Drill.ONTOLOGY,
                "power.incidents",
                "from Outage\ngroup by site\nclear on Restored\nwait 0s\nemit Blackout",
                "ops.incidents",
                BY_SITE + "inhibit Alarm while Blackout equal site\nrepeat never\nemit Trouble")) {
            harness.send(
                            Drill.document(Drill.NOON, "Outage site=n"),
                            alarm("1m", "site=n"),
                            Drill.document(Drill.time("20m"), "Restored site=n"))
                    .finish();
            assertThat(harness.json())
                    .extracting(event -> event.get("publisher").asText() + " "
                            + event.get("state").asText() + " "
                            + event.get("until").asText().substring(11, 19))
                    .startsWith("power firing 12:00:00", "power resolved 12:20:00", "ops firing 12:20:30");
        }
    }

    @Test
    void aRuleThatTakesEveryIncidentWouldFeedItself() {
        assertThat(Fixtures.refusal(() ->
                                Harness.compile(Drill.ONTOLOGY, "all.incidents", "from Incident\ngroup by groupKey"))
                        .code())
                .isEqualTo(Code.CYCLE);
    }

    @Test
    void aSchemaGivesLinesThatTheRuleMayOverrule() {
        Ontology ontology = Fixtures.ontology(
                Drill.SCHEMA + ":Alarm ob:alerting \"identify by host\", \"severity load\", \"expire at ends\" .");
        String[] events = {
            Drill.document(Drill.NOON, "DiskAlarm site=n host=a load=3 ends=+9m"),
            Drill.document(Drill.time("1s"), "DiskAlarm site=n host=a load=3 ends=+9m")
        };
        Map<String, String> results = new LinkedHashMap<>();
        for (String line : List.of("", "identify by nothing", "severity none", "expire never", "resolve after 2h")) {
            try (Harness harness = Harness.of(ontology, "ops.incidents", "from DiskAlarm\ngroup by site\n" + line)) {
                JsonNode last = harness.send(events).finish().json().get(1);
                results.put(
                        line,
                        last.get("count") + " " + last.get("severity") + " "
                                + last.get("reason").asText());
            }
        }
        assertThat(results.values())
                .containsExactly("1 3.0 expired", "2 3.0 expired", "1 null expired", "1 3.0 quiet", "1 3.0 quiet");
    }

    @ParameterizedTest
    @CsvSource({
        "identify by hots, allowed: host",
        "wait 5s, only a rule can say this",
        "clear when stat = 1, allowed: state"
    })
    void aMistakeInASchemasLineIsShownInTheSchema(String line, String message) {
        Ontology ontology = Fixtures.ontology(Drill.SCHEMA + ":Alarm ob:alerting \"" + line + "\" .");
        Problem problem = Fixtures.refusal(() -> Harness.compile(ontology, "ops.incidents", BY_SITE));
        assertThat(problem.toString()).contains(message).doesNotContain("ops.incidents");
        assertThat(problem.line()).isEqualTo(Drill.SCHEMA.lines().count() + 1);
    }

    @Test
    void aSeverityWithNoSureOrderIsWarnedOfAndTwoScalesAreRefused() {
        Ontology ontology = Fixtures.ontology(
                Drill.SCHEMA
                        + ":Ticket sh:property [ sh:path :severity ; sh:in ( \"P2\" \"P1\" ) ] . :Outage sh:property [ sh:path :severity ; sh:datatype xsd:string ] .",
                """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="Fault"><xs:complexType><xs:sequence>
                <xs:element name="severity"><xs:simpleType><xs:restriction base="xs:string">
                <xs:enumeration value="major"/><xs:enumeration value="minor"/></xs:restriction></xs:simpleType></xs:element>
                </xs:sequence></xs:complexType></xs:element></xs:schema>""");
        Function<String, List<Problem>> warnings =
                text -> Harness.compile(ontology, "ops.incidents", text + "\ngroup by publisher")
                        .rules()
                        .get(0)
                        .warnings();
        assertThat(warnings.apply("from Fault")).singleElement().asString().contains("so the worst is minor");
        assertThat(warnings.apply("from Fault\nseverity severity descending")).isEmpty();
        assertThat(warnings.apply("from Outage")).singleElement().asString().contains("has no order");
        assertThat(Fixtures.refusal(() -> Harness.compile(ontology, "ops.incidents", "from Alarm, Ticket"))
                        .toString())
                .contains("1:13", "another scale");
        assertThat(warnings.apply("from Alarm, Ticket\nseverity severity order low, P2, medium, P1, high"))
                .isEmpty();
    }
}
