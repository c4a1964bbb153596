package org.ontobus.subscription.places;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.subscription.places.Notices.*;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Globe;

class PlaceFilterTest {
    private static final String SQUARE = "<polygon>0,0 0,1 1,1 1,0 0,0</polygon>";
    private static final String FAR = "<circle>40,40 10</circle>";
    private static final String HOUSE = "ob:intersects(area, '0.5,0.5')";

    /** The outcome of a test in a part, which must not depend on who evaluates it. */
    private static String inPart(String test, String parts) {
        String planned = outcome(filter("/notice/part[" + test + "]"), notice(parts));
        String bySaxon = outcome(filter("/notice/part[" + bySaxon(test) + "]"), notice(parts));
        assertThat(bySaxon.split(":", 2)[0]).as("by Saxon: %s", bySaxon).isEqualTo(planned.split(":", 2)[0]);
        return planned;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            ob:intersects(area, '0.5,0.5')                          # match
            ob:intersects('POINT(1.5 0.5)', area/polygon)           # no
            ob:intersects(area, ob:circle(0.5, 1.5, 56))            # match
            ob:intersects(area, ob:circle(0.5, 1.5, 55))            # no
            ob:intersects(., ('9,9', ob:point(-0, '1')))            # match
            ob:intersects(area, ob:point(-1, -1.5))                 # no
            ob:intersects(area/(polygon | circle), 'ZONE=W')        # match
            ob:intersects(area[polygon], 'ZONE=E')                  # no
            ob:intersects(area[circle], 'ZONE=W')                   # no
            ob:intersects(string(area/polygon), concat('1', ',1'))  # match
            ob:intersects(area, ../part/area)                       # match
            ob:within('0.5,0.5 50', area)                           # match
            ob:within(area, '0.5,0.5 50')                           # no
            ob:within(area, '0.5,0.5 80')                           # match
            ob:within(area, 'zone=W')                               # match
            ob:distance(area, '0,2') < 111.2                        # match
            ob:distance(area, '0,2') lt 111.1                       # no
            111.1 < ob:distance('0,2', area)                        # match
            ob:distance(area, ('0,2', '0,9')) >= 112                # no
            ob:distance(area, '0,1') <= 0                           # match
            ob:distance(area, '0,1') < 0                            # no
            ob:distance(area[circle], '0,1') > 5                    # no
            round(ob:distance(area, '0,2')) = 111                   # match
            some $a in area satisfies ob:within('0.5,0.5', $a)      # match
            not(ob:intersects(area, '5,5'))                         # match
            ob:unplaced(area)                                       # no
            """)
    void testsASquare(String test, String expected) {
        assertThat(inPart(test, part(1, SQUARE))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ob:intersects(., '0.5,0.5')",
                "ob:intersects(/, '0.5,0.5')",
                "ob:intersects(//area, '0.5,0.5')",
                "ob:intersects(/*, '0.5,0.5')",
                "ob:intersects(/notice/part/area, '0.5,0.5')",
                "ob:intersects(notice/part[@level = 1], '0.5,0.5')",
                "ob:distance(/notice, '50,50') > 100",
                "//polygon[ob:within('0.5,0.5', .)]"
            })
    void aTestMayStandAnywhere(String xpath) {
        assertThat(outcome(filter(xpath), notice(part(1, SQUARE)))).isEqualTo("match");
        assertThat(outcome(filter(xpath), notice(part(1, "<polygon>49,49 49,51 51,50</polygon>"))))
                .isEqualTo("no");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<area lat='0.5' lon='0.25'/>",
                "<area><Longitude>0.25</Longitude><Latitude>0.5</Latitude></area>",
                "<area><at><latitude><value>0.5</value><uncertainty>9</uncertainty></latitude><longitude><value>0.25</value></longitude></at></area>",
                "<area><asWKT crs='x'>POINT(0.25 0.5)</asWKT></area>",
                "<area><polygon/><circle> 0.5,0.25 0 </circle></area>",
                "<area>0.5,0.25</area>"
            })
    void findsAPointHoweverItIsWritten(String area) {
        assertThat(inPart("ob:within(area, '0.5,0.25 0.01')", "<part>" + area + "</part>"))
                .isEqualTo("match");
    }

    @Test
    void makesAPointOfAnyTwoNumbers() {
        String test = "ob:within(ob:point(area/y, area/x), 'ZONE=E')";
        assertThat(inPart(test, part(1, "<x>5.5</x><y>0.5</y>"))).isEqualTo("match");
        assertThat(inPart(test, part(1, "<x>0.5</x><y>5.5</y>"))).isEqualTo("no");
        assertThat(inPart(test, part(1, "<x>5.5</x>"))).startsWith("no usable area");
        assertThat(inPart(test, part(1, "<x>5.5</x><y>north</y>"))).contains("\"north,5.5\" is no place");
    }

    @Test
    void readsGeoSparqlAndRenamedProperties() {
        Ontology ontology = Fixtures.ontology("""
                ex:Sample a owl:Class . ex:breite owl:equivalentProperty ex:lat ; ob:preferred true . ex:laenge rdfs:subPropertyOf ex:lon .""");
        Filter filter =
                new Filters(ontology, Limits.DEFAULT).xpath(ontology.type("Sample"), "ob:within(., '-30.7,134.2 1')");
        for (String said : List.of(
                "ex:where [ ex:shape 'POINT(134.2 -30.7)'^^<http://www.opengis.net/ont/geosparql#wktLiteral> ]",
                "ex:lat -30.7 ; ex:laenge 134.2")) {
            assertThat(outcome(
                            filter, Fixtures.event(ontology, Fixtures.PREFIXES + "ex:s a ex:Sample ; " + said + " .")))
                    .isEqualTo("match");
        }
    }

    @Test
    void aBlockKeepsItsLevelWithItsArea() {
        assertThat(inPart("@level = 2 and " + HOUSE, part(1, SQUARE) + part(2, FAR)))
                .isEqualTo("no");
        assertThat(inPart("@level = 2 and " + HOUSE, part(1, FAR) + part(2, FAR, SQUARE)))
                .isEqualTo("match");
    }

    @Test
    void geocodesStandInForADrawnArea() {
        assertThat(inPart(HOUSE, part(1, geocode("ZONE", "E") + geocode("ZONE", "W"))))
                .isEqualTo("match");
        assertThat(inPart(HOUSE, part(1, geocode("OTHER", "1") + geocode("ZONE", "E"))))
                .isEqualTo("no");
        assertThat(inPart(HOUSE, part(1, "<polygon>1,2 ...</polygon>" + geocode("ZONE", "E"))))
                .isEqualTo("no");
        assertThat(inPart(HOUSE, part(1, "<circle>9,9 0</circle>" + geocode("ZONE", "W"))))
                .isEqualTo("match");
        assertThat(inPart(HOUSE, part(1, FAR + geocode("ZONE", "W") + geocode("OTHER", "1"))))
                .isEqualTo("no");
        assertThat(inPart("ob:intersects((area, area/geocode), '0.5,0.5')", part(1, FAR + geocode("ZONE", "W"))))
                .isEqualTo("match");
    }

    @Test
    void anEventWithNoUsableAreaIsExplained() {
        assertThat(inPart(HOUSE, part(1))).isEqualTo("no usable area: part on line 1 has no area");
        assertThat(inPart(HOUSE, part(1, "<name>Alder</name>")))
                .endsWith("area on line 1 has no coordinates, polygon, circle or geocode");
        assertThat(inPart(HOUSE, part(1, "\n<polygon>1,2 3,4</polygon>")))
                .endsWith("polygon on line 2 is unreadable: a polygon needs at least 3 corners, but has 2");
        assertThat(inPart(HOUSE, part(1, geocode("UGC", "X"))))
                .endsWith("the geocode \"X\" of the scheme \"UGC\" is unknown: no boundary file has that scheme");
        assertThat(inPart(
                        HOUSE,
                        part(
                                1,
                                geocode("UGC", "X")
                                        + geocode("ZONE", "E")
                                        + geocode("ZONE", "N")
                                        + geocode("ZONE", "S"))))
                .endsWith("\"N\" of the scheme \"ZONE\" is unknown: no boundary file has that code (and 1 more)");
    }

    @Test
    void whatIsUnknownCountsOnlyWhereItCouldChangeTheAnswer() {
        String unknown = geocode("ZONE", "N");
        assertThat(inPart(HOUSE, part(1, unknown) + part(1, unknown, SQUARE))).isEqualTo("match");
        assertThat(inPart("@level = 2 and " + HOUSE, part(1, unknown))).isEqualTo("no");
        assertThat(inPart("not(" + HOUSE + ")", part(1, unknown))).startsWith("no usable area");
        assertThat(inPart(HOUSE + " or ob:unplaced(area)", part(1, unknown))).isEqualTo("match");
        assertThat(inPart("ob:distance(area, '0,0') > 9", part(1, unknown, FAR)))
                .startsWith("no usable area");
        assertThat(inPart("ob:distance(area, '0,0') > 9", part(1, unknown, SQUARE)))
                .isEqualTo("no");
        assertThat(inPart("ob:within(area, '0,0 500')", part(1, unknown + geocode("ZONE", "W"))))
                .startsWith("no usable area");
        assertThat(inPart("ob:within(area, '0,0 500')", part(1, unknown + geocode("ZONE", "E"))))
                .isEqualTo("no");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            ob:intersects(., '120,23')             # the latitude 120 is not from -90 to 90; found "120,23"; allowed: 'LAT,LON'
            ob:within(., ('1,1', ''))              # ob:within() is given no place: it is empty
            round(ob:distance(., 'home')) = 1      # expected a number at character 1
            ob:intersects(., ob:circle(1, 2, -3))  # the radius -3 is no length
            ob:intersects(., (47.3, 8.5))          # write it in quotes, or as ob:point(LAT, LON)
            ob:within(., 'ZONE=N')                 # no boundary file has that code
            ob:within(/notice/prt, '1,1')          # allowed: part
            ob:within(.)                           # ob:within() takes 2 arguments, but is given 1
            ob:inside(., '1,1')                    # ob:inside
            ob:constant('1,1')                     # cannot use the function
            """)
    void aWrongFilterIsRefusedWithTheReason(String xpath, String reason) {
        assertThat(Fixtures.refusal(() -> filter(xpath)).toString())
                .contains(reason)
                .doesNotContain("urn:ontobus:prefix");
    }

    private static String ring(int corners, double km) {
        return IntStream.range(0, corners)
                .mapToObj(i -> new Globe.Point(10, 10).moved(km, 2 * Math.PI * i / corners))
                .map(corner -> String.format(Locale.ROOT, "%.4f,%.4f", corner.lat(), corner.lon()))
                .collect(joining(" "));
    }

    @Test
    void largeOutlinesAreWithinTheBudget() {
        String parts = part(1, "<polygon>" + ring(20_000, 900) + "</polygon>");
        assertThat(inPart("ob:within('" + ring(1500, 100) + "', area)", parts)).isEqualTo("match");
        assertThat(inPart("ob:distance(area, '" + ring(1500, 100).replaceAll(",(\\d+)", ",-$1") + "') > 1100", parts))
                .isEqualTo("match");
    }

    @Test
    void comparingEveryPlaceWithEveryOtherIsCutOff() {
        String points =
                IntStream.range(0, 3000).mapToObj(i -> i / 50 + " " + i % 50).collect(joining(",", "MULTIPOINT(", ")"));
        String others = points.replace(",", ".5,").replace(")", ".5)");
        assertThat(inPart("ob:intersects(area, '" + points + "')", part(1, "<wkt>" + others + "</wkt>")))
                .contains("max-filter-work");
    }

    @Test
    void equalTestsAreEqualConditions() {
        Condition one =
                filter("/notice[ob:intersects(part/area, '0,0 0,2 1,1')]").condition();
        Filters others = new Filters(ONTOLOGY, Limits.DEFAULT);
        assertThat(others.xpath(ONTOLOGY.type("notice"), "/*[ob:intersects('POLYGON((0 0,2 0,1 1,0 0))', part/area)]")
                        .condition())
                .isEqualTo(one)
                .hasSameHashCodeAs(one);
        assertThat(filter("/notice[ob:within(part/area, '0,0 0,2 1,1')]").condition())
                .isNotEqualTo(one);
    }

    @Test
    void aTestSaysWhatItMet() {
        PlaceTest test = (PlaceTest) ((Condition.Screened)
                        filter("/notice[ob:distance(part/area, '0,2') < 50]").condition())
                .exact();
        Event event = notice(part(1, SQUARE, geocode("ZONE", "N"), "<circle>0,2.1 20</circle>"));
        assertThat(test).hasToString("part/area comes within 50 km of the point 0,2");
        assertThat(test.describe(event.root(), new Candidate(event)))
                .containsExactly(
                        "the circle of 20 km around 0,2.1 covers the point 0,2",
                        "no usable area: the geocode \"N\" of the scheme \"ZONE\" is unknown: no boundary file has that code",
                        "a polygon of 4 corners between 0,0 and 1,1 is 111.2 km from the point 0,2");
    }

    @Test
    void aMappingMayTestPlaces() {
        Ontology ontology = new Schemas(Stream.concat(
                                ONTOLOGY.schemas().files().stream(),
                                Stream.of(new SchemaFile("m.ttl", Fixtures.PREFIXES + """
                ex:Local a owl:Class . ex:km rdfs:domain ex:Local .
                [] a ob:Mapping ; ob:from shop:notice ; ob:to ex:Local ; ob:each "part" ; ob:optional true ;
                   ob:when "ob:intersects(area, 'ZONE=W')" ; ex:km "round(ob:distance(area, '0,2'))" .""")))
                        .toList())
                .compile();
        List<Event> events = Fixtures.reader(ontology)
                .read("<notice xmlns='urn:shop'>" + part(1, FAR) + part(1, SQUARE) + "</notice>")
                .events();
        assertThat(events.stream()
                        .skip(1)
                        .map(event -> event.root().children().get(0).trimmed()))
                .containsExactly("111");
    }
}
