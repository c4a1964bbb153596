package org.ontobus.ontology.geometry;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ontobus.ontology.geometry.Survey.UNMETERED;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.places.Notation;
import org.ontobus.testing.Globe;
import org.ontobus.testing.Globe.Point;
import org.ontobus.testing.Globe.Shape;

class RegionPropertyTest {
    private static Region read(Shape shape) {
        return Notation.read(shape.text(), Boundaries.NONE);
    }

    @Test
    void shapesLieAsAWalkAroundThemFinds() {
        Map<String, Integer> seen = new TreeMap<>();
        for (int seed = 0; seed < 1200; seed++) {
            Globe globe = new Globe(new Random(seed * 7919L));
            Shape a = globe.shape();
            Shape b = globe.shape();
            Region first = read(a);
            Region second = read(b);
            String which = "seed " + seed + ": " + a + " and " + b;
            double km = a.km(b);
            double found = UNMETERED.distanceKm(first, second);
            assertThat(found).as(which).isBetween(km - a.slackKm() - b.slackKm(), km + 0.001);
            assertThat(UNMETERED.distanceKm(second, first)).as(which).isCloseTo(found, within(0.001));
            assertThat(UNMETERED.intersect(first, second))
                    .as(which)
                    .isEqualTo(UNMETERED.intersect(second, first))
                    .isEqualTo(found == 0);
            assertThat(UNMETERED.areNearerThan(found + 0.001, first, second))
                    .as(which)
                    .isTrue();
            assertThat(UNMETERED.areNearerThan(found - 0.001, first, second))
                    .as(which)
                    .isFalse();
            assertThat(first.box().widened(found + 0.001).meets(second.box()))
                    .as(which)
                    .isTrue();
            assertThat(UNMETERED.covers(first, first)).as(which).isTrue();
            Optional<Boolean> covers = a.covers(b);
            covers.ifPresent(expected ->
                    assertThat(UNMETERED.covers(first, second)).as(which).isEqualTo(expected));
            seen.merge(km == 0 ? "meet" : "apart", 1, Integer::sum);
            seen.merge("covers " + covers.map(String::valueOf).orElse("untold"), 1, Integer::sum);
        }
        assertThat(Stream.of("meet", "apart", "covers true", "covers false").map(seen::get))
                .allMatch(count -> count > 40);
    }

    @Test
    void theDistanceFromAPointToAPolygonIsRightToAMetre() {
        for (int seed = 0; seed < 300; seed++) {
            Globe globe = new Globe(new Random(seed * 7919L));
            Shape polygon = globe.polygon();
            Shape spot = globe.point();
            Point point = spot.outline().get(0);
            List<Point> corners = polygon.corners();
            double km = polygon.has().test(point)
                    ? 0
                    : IntStream.range(1, corners.size())
                            .mapToDouble(i -> toEdge(point, corners.get(i - 1), corners.get(i), 4))
                            .min()
                            .orElseThrow();
            assertThat(UNMETERED.distanceKm(read(polygon), read(spot)))
                    .as("seed %d", seed)
                    .isCloseTo(km, within(0.001));
        }
    }

    /** Tries a hundred points of the edge, and then a hundred around the best. */
    private static double toEdge(Point point, Point from, Point to, int rounds) {
        int best = IntStream.rangeClosed(0, 100)
                .boxed()
                .min(Comparator.comparingDouble(i -> point.km(from.toward(to, i / 100.0))))
                .orElseThrow();
        return rounds == 0
                ? point.km(from.toward(to, best / 100.0))
                : toEdge(
                        point,
                        from.toward(to, Math.max(0, best - 1) / 100.0),
                        from.toward(to, Math.min(100, best + 1) / 100.0),
                        rounds - 1);
    }

    @Test
    void severalPartsAnswerAsTheirPointsDo() {
        int jointly = 0;
        for (int seed = 0; seed < 400; seed++) {
            Globe globe = new Globe(new Random(seed * 7919L));
            List<Shape> shapes = Stream.generate(globe::shape).limit(6).toList();
            List<Region> parts = shapes.stream().map(RegionPropertyTest::read).toList();
            Region union = Region.union(parts);
            Shape other = globe.shape();
            Region region = read(other);
            assertThat(UNMETERED.distanceKm(union, region))
                    .as("seed %d", seed)
                    .isCloseTo(
                            parts.stream()
                                    .mapToDouble(part -> UNMETERED.distanceKm(region, part))
                                    .min()
                                    .orElseThrow(),
                            within(0.001));
            assertThat(parts).as("seed %d", seed).allMatch(part -> UNMETERED.covers(union, part));
            assertThat(shapes.stream().flatMap(shape -> shape.outline().stream()))
                    .as("seed %d", seed)
                    .allMatch(point -> union.box()
                            .meets(new Box(point.lat(), point.lat(), point.lon(), point.lon()).widened(0.001)));
            if (UNMETERED.covers(union, region)) {
                assertThat(other.outline())
                        .as("seed %d", seed)
                        .allMatch(point ->
                                shapes.stream().anyMatch(shape -> shape.has().test(point)));
                jointly += parts.stream().noneMatch(part -> UNMETERED.covers(part, region)) ? 1 : 0;
            }
        }
        assertThat(jointly).isGreaterThan(5);
    }

    /** Corners from a small grid coincide, line up and cross in every way, also on the date line and at the poles. */
    @Test
    void scribblesAreMendedAndStayConsistent() {
        Random random = new Random(11);
        List<Region> regions = new ArrayList<>();
        while (regions.size() < 3000) {
            List<Integer> latitudes = random.nextBoolean() ? List.of(-90, -30, 0, 60, 90) : List.of(0, 1, 2, 3, 4);
            List<Integer> longitudes =
                    random.nextBoolean() ? List.of(-180, -90, 0, 120, 180) : List.of(178, 179, 180, -180, -179);
            String corners = Stream.generate(
                            () -> longitudes.get(random.nextInt(5)) + " " + latitudes.get(random.nextInt(5)))
                    .limit(3 + random.nextInt(6))
                    .collect(joining(", ", "(", ")"));
            try {
                regions.add(
                        Notation.read((random.nextInt(5) == 0 ? "LINESTRING" : "POLYGON") + corners, Boundaries.NONE));
            } catch (BadPlace e) {
                assertThat(e).hasMessageContaining("more than once");
            }
        }
        for (int i = 2; i < regions.size(); i++) {
            Region a = regions.get(i);
            Region b = Region.union(regions.subList(i - 2, i));
            boolean meet = UNMETERED.intersect(a, b);
            assertThat(UNMETERED.covers(a, a)).as("%d", i).isTrue();
            assertThat(UNMETERED.intersect(b, a)).as("%d", i).isEqualTo(meet);
            assertThat(meet || !(UNMETERED.covers(a, b) || UNMETERED.covers(b, a)))
                    .as("%d", i)
                    .isTrue();
            assertThat(meet || UNMETERED.distanceKm(a, b) > 0.001).as("%d", i).isTrue();
        }
    }

    @Test
    void aCircleIsDrawnToATenThousandthOfItsRadius() {
        Random random = new Random(5);
        for (int i = 0; i < 200; i++) {
            Point centre = new Point(180 * random.nextDouble() - 90, 360 * random.nextDouble() - 180);
            double km = Math.pow(19_000, random.nextDouble());
            Disc disc = new Disc(centre.lat(), centre.lon(), km);
            org.locationtech.jts.geom.Geometry flat = disc.flat();
            for (int j = 0; j < 20; j++) {
                double bearing = 2 * Math.PI * random.nextDouble();
                assertThat(has(flat, centre.moved(km * 0.9999, bearing)))
                        .as("%s", disc)
                        .isTrue();
                assertThat(has(flat, centre.moved(km * 1.0001, bearing)))
                        .as("%s", disc)
                        .isFalse();
            }
        }
    }

    private static boolean has(org.locationtech.jts.geom.Geometry flat, Point point) {
        return Plane.copies(new Disc(point.lat(), point.lon(), 0).flat(), flat.getEnvelopeInternal()).stream()
                .anyMatch(flat::intersects);
    }
}
