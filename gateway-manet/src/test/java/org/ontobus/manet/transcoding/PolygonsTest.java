package org.ontobus.manet.transcoding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.ontobus.ontology.geometry.Flat;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.places.Notation;

class PolygonsTest {
    private static final GeometryFactory PLANE = new GeometryFactory();

    /** A closed ring around a centre, whose radius wanders by so much. */
    private static List<Coordinate> blob(
            Random random, double x, double y, double radius, double roughness, int corners) {
        List<Coordinate> ring = new ArrayList<>();
        double share = 1;
        for (int i = 0; i < corners; i++) {
            share = Math.max(0.1, Math.min(1, share + roughness * random.nextGaussian()));
            double angle = 2 * Math.PI * i / corners;
            ring.add(new Coordinate(x + radius * share * Math.cos(angle), y + radius * share * Math.sin(angle)));
        }
        ring.add(ring.get(0));
        return ring;
    }

    private static String spell(List<Coordinate> ring, String point, String between) {
        return ring.stream()
                .map(each -> String.format(Locale.ROOT, point, each.x > 180 ? each.x - 360 : each.x, each.y))
                .collect(joining(between));
    }

    private static Geometry area(String text) {
        return OverlayNGRobust.union(Flat.parts(Notation.read(text, Boundaries.NONE)));
    }

    private static String simplified(String text, int most) {
        String simple = Polygons.simplify(text, most, Boundaries.NONE).orElseThrow();
        assertThat(Pattern.compile("-?\\d+(\\.\\d+)?")
                        .matcher(simple.replaceAll("<.*>|SRID=\\d+", ""))
                        .results()
                        .count())
                .isLessThanOrEqualTo(2L * most);
        Geometry around = area(simple);
        Geometry copies = OverlayNGRobust.union(Stream.of(-360, 0, 360)
                .map(turn -> AffineTransformation.translationInstance(turn, 0).transform(around))
                .toList());
        assertThat(copies.covers(area(text))).as(simple).isTrue();
        return simple;
    }

    @Property(seed = "7010", tries = 60)
    void theOutlineHoldsTheAreaInItsOwnNotation(@ForAll long seed) {
        Random random = new Random(seed);
        double radius = Math.pow(10, random.nextDouble(-3, 1));
        double x = random.nextInt(4) == 0 ? 180 : random.nextDouble(-160, 160);
        List<Coordinate> ring =
                blob(random, x, random.nextDouble(-70, 70), radius, random.nextDouble(0.3), random.nextInt(31, 600));
        String text = switch (random.nextInt(5)) {
            case 0 -> spell(ring, "%2$.7f,%1$.7f", " ");
            case 1 -> spell(ring, "%2$.7f %1$.7f", " ");
            case 2 -> "SRID=4326;POLYGON ((" + spell(ring, "%.7f %.7f", ", ") + "))";
            case 3 ->
                "<http://www.opengis.net/def/crs/EPSG/0/4326> POLYGON ((" + spell(ring, "%2$.7f %1$.7f", ", ") + "))";
            default -> "{\"type\":\"Polygon\",\"coordinates\":[[" + spell(ring, "[%.7f,%.7f]", ",") + "]]}";
        };
        int most = random.nextInt(5, 30);

        String simple = simplified(text, most);

        assertThat(simple.replaceAll("[-\\d.]", ""))
                .startsWith(text.replaceAll("[-\\d.]", "").substring(0, 4));
        assertThat(area(simple).getArea()).isLessThan(area(text).convexHull().getArea() * (most < 10 ? 2 : 1.3));
    }

    @Test
    void aCircleOfManyPointsGrowsByLittle() {
        String circle = spell(blob(new Random(1), 8, 47, 0.5, 0, 5000), "%2$.6f,%1$.6f", " ");

        assertThat(area(simplified(circle, 16)).getArea() / area(circle).getArea())
                .isBetween(1.0, 1.06);
    }

    @Test
    void aBayStaysOutside() {
        Geometry crescent = PLANE.createPoint(new Coordinate(0, 0))
                .buffer(10, 30)
                .difference(PLANE.createPoint(new Coordinate(4, 0)).buffer(8, 30));

        assertThat(area(simplified(crescent.toText(), 16)).intersects(PLANE.createPoint(new Coordinate(4, 0))))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"2, 20", "3, 12", "60, 20", "2, 5"})
    void islandsStayApartWhileThereArePointsForThem(int count, int most) {
        Random random = new Random(count);
        String islands = IntStream.range(0, count)
                .mapToObj(i -> "(("
                        + spell(blob(random, 177 + 5 * (i % 8), 5 * Math.floorDiv(i, 8), 1, 0.1, 40), "%.5f %.5f", ", ")
                        + "))")
                .collect(joining(", ", "MULTIPOLYGON (", ")"));

        assertThat(area(simplified(islands, most)).getNumGeometries())
                .isBetween(most >= 10 && count < 4 ? 2 : 1, most / 5);
    }

    @Test
    void aRingThatCrossesItselfBecomesOneThatDoesNot() {
        assertThat(area(simplified("0,0 1,1 2,2.1 4,4 4,0 3,1.1 1,3 0,4 0,2 0,0", 7))
                        .getNumGeometries())
                .isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,2", "1,2 30", "0,0 0,1 1,1 1,0 0,0", "LINESTRING (0 0, 1 1, 2 0, 3 1, 4 0, 5 1, 6 0)"})
    void whatIsNoLongPolygonStays(String text) {
        assertThat(Polygons.simplify(text, 5, Boundaries.NONE)).isEmpty();
    }
}
