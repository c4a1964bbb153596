package org.ontobus.ontology.mapping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Shared;

/** The shipped ontology and mappings, on real events. */
class HazardTest {
    private static final String CAP = """
            <alert xmlns='urn:oasis:names:tc:emergency:cap:1.%s'><identifier>1</identifier><sender>s</sender>
            <sent>2030-01-01T10:00:00-00:00</sent><status>%s</status><msgType>Alert</msgType><scope>Public</scope>%s</alert>""";

    private static EventReader reader(String... families) {
        return Fixtures.reader(Schemas.read(Stream.concat(
                                Stream.of(families).map(family -> Shared.path("data/" + family + "/schema")),
                                Stream.of(Path.of("../schemas/hazard")))
                        .toList())
                .compile());
    }

    private static List<String> values(String family, String document, String... path) {
        return reader(family).read(document).events().stream()
                .filter(event ->
                        event.types().stream().anyMatch(type -> type.name().equals("Hazard")))
                .map(event -> Stream.of(path)
                        .map(name -> event.root().children().stream()
                                .filter(field -> field.property().name().equals(name))
                                .map(Field::stringValue)
                                .collect(joining("+")))
                        .collect(joining(" ")))
                .toList();
    }

    private static String info(String language, String severity, String kind, String code) {
        return """
                <info><language>%s</language><category>Met</category><event>%s</event><urgency>Future</urgency><severity>%s</severity>
                <certainty>Likely</certainty><area><areaDesc/><geocode><valueName/><value>%s</value></geocode></area></info>""".formatted(language, kind, severity, code);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void keepsEachSeverityWithItsAreaAndJoinsTranslations(int version) {
        String infos = info("en", "Severe", "flood", "A")
                + info("en", "Minor", "flood", "B")
                + info("cy", "Severe", "llifogydd", "A");

        assertThat(values("cap", CAP.formatted(version, "Actual", infos), "severity", "area", "kind"))
                .containsExactly("Severe A flood+llifogydd", "Minor B flood");
    }

    @Test
    void keepsApartWhatOnlyWordsWouldTellToBeTheSame() {
        String noCode = "<geocode>.*</geocode>";
        String flood = info("en", "Severe", "flood", "").replaceAll(noCode, "");
        String fire = info("cy", "Severe", "tan", "").replaceAll(noCode, "");
        String wind = info("en", "Severe", "wind", "").replaceAll(noCode, "");
        String later = fire.replace("</certainty>", "</certainty><expires>2030-01-09T00:00:00+00:00</expires>");

        assertThat(values("cap", CAP.formatted(2, "Actual", flood + later), "kind"))
                .containsExactly("flood", "tan");
        assertThat(values("cap", CAP.formatted(2, "Actual", flood + wind + fire), "kind"))
                .containsExactly("flood", "wind", "tan");
        assertThat(values("cap", CAP.formatted(2, "Actual", flood + fire), "kind"))
                .containsExactly("flood+tan");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Test", "Exercise", "Draft", "System"})
    void onlyAnActualAlertIsAHazard(String status) {
        assertThat(values("cap", CAP.formatted(2, status, info("en", "Severe", "flood", "A")), "severity"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"4.99,Minor", "5,Moderate", "5.99,Moderate", "6,Severe", "7.0,Extreme", "NaN,Unknown"})
    void takesAnEarthquakesSeverityFromItsPreferredMagnitude(String size, String severity) {
        String catalogue = """
                <q:quakeml xmlns='http://quakeml.org/xmlns/bed/1.2' xmlns:q='http://quakeml.org/xmlns/quakeml/1.2'>
                <eventParameters publicID='smi:test/all'><event publicID='smi:test/1'>
                <preferredMagnitudeID>smi:test/m2</preferredMagnitudeID>
                <magnitude publicID='smi:test/m1'><mag><value>9</value></mag></magnitude>
                <magnitude publicID='smi:test/m2'><mag><value>%s</value></mag></magnitude></event>
                <event publicID='smi:test/2'><type>quarry blast</type></event></eventParameters></q:quakeml>""";

        assertThat(values("quakeml", catalogue.formatted(size), "severity")).containsExactly(severity);
    }

    @ParameterizedTest
    @CsvSource({
        "a-h-G,o,Severe",
        "a-s-A,o,Moderate",
        "b-a-o-tbl,o,Extreme",
        "a-h-G,e-north,",
        "a-h-G,s,",
        "a-f-G,o,",
        "a-j-G,o,",
        "b-t-f,o,"
    })
    void takesOnlyRealThreatsAndEmergenciesFromCursorOnTarget(String type, String opex, String severity) {
        String event = """
                <event version='2.0' uid='u' type='%1$s' opex='%2$s' how='m-g' time='%3$s' start='%3$s' stale='%3$s'>
                <point lat='1' lon='2' hae='0' ce='0' le='0'/></event>""".formatted(type, opex, Fixtures.NOON);

        assertThat(values("cot", event, "severity"))
                .isEqualTo(Stream.ofNullable(severity).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cap", "quakeml", "cot"})
    void mapsEveryValidFileAndKnowsItWhenItComesAgain(String family) throws IOException {
        EventReader reader = reader("cap", "quakeml", "cot");
        List<Event> mapped = new ArrayList<>();
        for (String row : Files.readAllLines(Shared.path("data/" + family + "/VALID.tsv"))) {
            String[] cells = row.split("\t", -1);
            if (cells.length > 1 && cells[1].equals("valid")) {
                byte[] document = Files.readAllBytes(Shared.path("data/" + family + "/" + cells[0]));
                List<Event> first = reader.read(document).events();
                List<Event> again = reader.read(document).events();
                for (int i = 1; i < first.size(); i++) {
                    assertThat(first.get(i).isKeyed()).as(cells[0]).isTrue();
                    assertThat(new Digest().add(again.get(i)).hex(32))
                            .as(cells[0])
                            .isEqualTo(new Digest().add(first.get(i)).hex(32));
                    mapped.add(first.get(i));
                }
            }
        }
        assertThat(mapped).hasSizeGreaterThan(10);
    }

    @Test
    void loadsWithoutAWarningBesideAnyOfItsSchemas() {
        Ontology ontology = Schemas.read(
                        List.of(Shared.path("data/cap/schema/CAP-v1.2.xsd"), Path.of("../schemas/hazard")))
                .compile();

        assertThat(ontology.warnings()).isEmpty();
        assertThat(ontology.mappedTypes(ontology.type("alert"))).containsExactly(ontology.type("Hazard"));
    }
}
