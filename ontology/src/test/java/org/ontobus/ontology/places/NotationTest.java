package org.ontobus.ontology.places;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ontobus.ontology.geometry.Survey.UNMETERED;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.geometry.Region;
import org.ontobus.testing.Globe;

class NotationTest {
    private static Region read(String text) {
        return Notation.read(text, Boundaries.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            47.5,8.25             | +47.5 , +8.25
            47.5,8.25             | 47.5 8.25
            47.5,8.25             | 47.5,8.25 0.000
            47.5,8.25             | 4.75e1,-351.75
            47.5,8.25             | POINT(8.25 47.5)
            47.5,8.25             | point z (8.25 47.5 410.)
            47.5,8.25             | SRID=4326;POINTM(8.25 47.5 1)
            47.5,8.25             | <http://www.opengis.net/def/crs/OGC/1.3/CRS84> Point(8.25 47.5)
            47.5,8.25             | <http://www.opengis.net/def/crs/EPSG/0/4326> Point(47.5 8.25)
            47.5,8.25             | GEOMETRYCOLLECTION(POINT EMPTY, MULTIPOINT((8.25 47.5)))
            47.5,8.25             | {"coordinates": [8.25, 47.5, 410], "type": "Point"}
            47.5,8.25             | 47.5,8.25 47.5,8.25 47.5,8.25 47.5,8.25
            0,180                 | -0,-180
            1,2 3                 | 1, 2, 3
            0,0 0,2 1,1 0,0       | 0,0 0,2 1,1
            0,0 0,2 1,1 0,0       | 0,0, 0,2, 0,2; 1,1,
            0,0 0,2 1,1 0,0       | 0 0 0 2 1 1
            0,0 0,2 1,1 0,0       | POLYGON((0 0, 2 0, 1 1, 0 0))
            0,0 0,2 1,1 0,0       | <urn:ogc:def:crs:EPSG:6.8:4283> Polygon(0 0 , 0 2 , 1 1)
            0,0 0,2 1,1 0,0       | {"type":"Feature","geometry":{"type":"MultiPolygon","coordinates":[[[[0,0],[2,0],[1,1]]]]}}
            0,179 0,-179 1,180    | 0,179 0,181 1,-180
            """)
    void notationsAgree(String plain, String other) {
        assertThat(read(other)).isEqualTo(read(plain)).hasSameHashCodeAs(read(plain));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Zurich                          | expected a number at character 1, but found "Zurich"
            47.5                            | expected a number at the end
            47,5,8                          | expected ',' at the end
            120.5,23.1                      | the latitude 120.5 is not from -90 to 90
            1,400                           | the longitude 400 is not from -360 to 360
            1,1e999                         | the longitude Infinity
            1,2 -3                          | the radius -3 is no length
            1,2 3km                         | expected ',' at character 6, but found "km"
            1,2 3,4                         | a polygon needs at least 3 corners, but has 2
            0,0 0,120 0,240 1,0 1,120 1,240 | around the Earth more than once
            POINT(1)                        | expected a number at character 8
            POINT(1 2) x                    | expected nothing more
            POINT EMPTY                     | the geometry is empty
            TIN((1 2))                      | "TIN" is no point, line, polygon
            SRID=3857;POINT(1 2)            | the coordinate system "3857" is not supported
            {"type":"Point"}                | the geometry is empty
            {"type":"Point","coordinates":[ | the GeoJSON is malformed
            {"type":"Point","coordinates":[1]} | a position is not [longitude, latitude]
            UGC=LAZ043                      | no boundary file has that scheme
            """)
    void whatIsNoPlaceIsExplained(String text, String reason) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(BadPlace.class).hasMessageContaining(reason);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a corner and an edge   | 0,0 0,2 2,2 2,0                                  | MULTIPOINT(0 0, 2 1)      | 1,2.000001
            a bow tie              | 0,0 2,2 0,2 2,0                                  | MULTIPOINT(0.2 1, 1.8 1)  | 0.2,1
            a flat polygon         | 0,0 0,1 0,2                                      | 0,1.5                     | 0.1,1
            a hole                 | POLYGON((0 0,9 0,9 9,0 9),(3 3,6 3,6 6,3 6))     | 1,1 50                    | 4.5,4.5 50
            the date line          | -20,175 -20,-175 -10,-175 -10,175                | -15,180 200               | -15,0
            a hole beyond it       | POLYGON((170 0,-170 0,-170 9,170 9),(-178 3,-175 3,-175 6,-178 6)) | 1,-176  | 4,-176
            a marked crossing      | 10,170 10,180 10,-180 10,-170 20,-170 20,-180 20,180 20,170 | 15,-179 200    | 15,0
            halves that meet       | MULTIPOLYGON(((170.1 0,180 0,180 9,170.1 9)),((-180 0,-170.1 0,-170.1 9,-180 9))) | 5,180 200 | 5,0
            its other side         | 0,170 0,180 9,180 9,170                          | 5,-180                    | 5,-179.99
            a band                 | 10,-180 10,180 20,180 20,-180                    | 15,179 300                | 25,0
            a cap                  | 80,0 80,90 80,180 80,-90                         | 89,33 500                 | 79,45
            a cap with a hole      | POLYGON((0 70,120 70,-120 70),(10 80,130 80,-110 80)) | 75,0 300             | 85,5
            a southern continent   | -90,-180 -90,180 -70,180 -65,90 -72,0 -68,-90 -70,-180 | -90,0 1000          | -60,90
            a circle over the pole | 89,0 300                                         | 89,180 50                 | 88,180
            the pole by any name   | 80,0 80,10 90,10 90,0                            | 90,-120                   | 89.9,-120
            most of the Earth      | 0,0 19000                                        | 10,170 10,-170 20,180     | 0,180 500
            """)
    void aRegionHasWhatItShould(String name, String region, String inside, String outside) {
        assertThat(UNMETERED.covers(read(region), read(inside))).isTrue();
        assertThat(UNMETERED.intersect(read(region), read(outside))).isFalse();
    }

    @Test
    void theWorldCoversEverything() {
        assertThat(Stream.of("0,180 5000", "90,0", "80,0 80,120 80,-120", "0,170 0,-170 9,180", "0,0 30000")
                        .map(NotationTest::read))
                .allMatch(region -> UNMETERED.covers(read("-90,-180 90,-180 90,180 -90,180"), region));
    }

    @Test
    void aCircleDoesNotCoverAPolygonAroundItsFarSide() {
        assertThat(UNMETERED.covers(read("0,0 19000"), read("-30,150 -30,-150 30,-150 30,150")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,179.5       | 0,-179.5              | 1
            89,0          | 89,180                | 2
            0,0           | 0,180                 | 180
            90,0          | 60,0 60,170 50,170    | 30
            0,0 111.19508 | LINESTRING(3 -5, 3 5) | 2
            10,0 10,90 5,45 | 20,0 20,90 25,45    | 10
            """)
    void distancesAreArcsOfTheSphere(String from, String to, double degrees) {
        assertThat(UNMETERED.distanceKm(read(from), read(to)))
                .isCloseTo(Math.toRadians(degrees) * Globe.RADIUS_KM, within(0.001));
    }

    @Test
    void whatWouldTakeLongIsRefused() {
        Random random = new Random(1);
        String scribble = Stream.generate(() -> random.nextDouble() + "," + random.nextDouble())
                .limit(50_000)
                .collect(joining(" "));
        assertThatThrownBy(() -> read(scribble)).hasMessageContaining("too often to be mended");
        assertThatThrownBy(() -> read("POLYGON" + "(".repeat(100_000))).hasMessageContaining("nests more than");
        assertThatThrownBy(() -> read("{\"coordinates\":" + "[".repeat(100_000)))
                .hasMessageContaining("nests more than");
    }
}
