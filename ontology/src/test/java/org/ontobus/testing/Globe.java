package org.ontobus.testing;

import static java.lang.Math.asin;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random shapes, and a plain reference for how they lie: haversines, ray casting, and outlines walked in small steps.
 * Where the steps are too coarse to tell, it gives no answer.
 */
public final class Globe {
    public static final double RADIUS_KM = 6371.0088;

    private static final int STEPS = 160;
    private static final List<Point> CENTRES = List.of(
            new Point(47, 8),
            new Point(-17, 180),
            new Point(62, -179.9),
            new Point(0, 0),
            new Point(88, 170),
            new Point(-89.5, -60));

    private final Random random;
    private final Point centre;
    private final double degrees;

    public record Point(double lat, double lon) {
        public double km(Point other) {
            double a = Math.pow(sin(toRadians(lat - other.lat) / 2), 2)
                    + cos(toRadians(lat))
                            * cos(toRadians(other.lat))
                            * Math.pow(sin(toRadians(lon - other.lon) / 2), 2);
            return 2 * RADIUS_KM * asin(Math.sqrt(Math.min(1, a)));
        }

        public Point moved(double km, double bearing) {
            double arc = km / RADIUS_KM;
            double from = toRadians(lat);
            double to = asin(sin(from) * cos(arc) + cos(from) * sin(arc) * cos(bearing));
            double east = atan2(sin(bearing) * sin(arc) * cos(from), cos(arc) - sin(from) * sin(to));
            return new Point(toDegrees(to), lon + toDegrees(east));
        }

        public Point toward(Point other, double share) {
            return new Point(lat + share * (other.lat - lat), lon + share * (other.lon - lon));
        }

        public double wrappedLon() {
            return Math.IEEEremainder(lon, 360);
        }

        @Override
        public String toString() {
            return lat + "," + wrappedLon();
        }
    }

    /** {@code corners} are a polygon's, closed and with longitudes that never jump. */
    public record Shape(String text, Predicate<Point> has, List<Point> outline, List<Point> corners) {
        /** No point of the true outline is farther than this from one of those listed. */
        public double slackKm() {
            return 0.001
                    + 0.51
                            * IntStream.range(1, outline.size())
                                    .mapToDouble(i -> outline.get(i - 1).km(outline.get(i)))
                                    .max()
                                    .orElse(0);
        }

        /** At most the two slacks too much. */
        public double km(Shape other) {
            return outline.stream().anyMatch(other.has)
                            || other.outline.stream().anyMatch(has)
                    ? 0
                    : betweenOutlines(other);
        }

        public Optional<Boolean> isNear(double km, Shape other) {
            double found = km(other);
            return found == 0 || found < km - 0.001
                    ? Optional.of(true)
                    : Optional.of(false).filter(unused -> found > km + slackKm() + other.slackKm());
        }

        public Optional<Boolean> covers(Shape inner) {
            if (inner.outline.stream().anyMatch(point -> !has.test(point) && isClearOf(point))) {
                return Optional.of(false);
            }
            return Optional.of(true)
                    .filter(unused -> inner.outline.stream().allMatch(has)
                            && outline.stream().noneMatch(inner.has)
                            && betweenOutlines(inner) > slackKm() + inner.slackKm());
        }

        private boolean isClearOf(Point point) {
            return outline.stream().allMatch(own -> own.km(point) > 0.01);
        }

        private double betweenOutlines(Shape other) {
            double km = Double.POSITIVE_INFINITY;
            for (Point point : outline) {
                for (Point another : other.outline) {
                    boolean mayBeNearer = toRadians(Math.abs(point.lat - another.lat)) * RADIUS_KM < km;
                    km = mayBeNearer ? Math.min(km, point.km(another)) : km;
                }
            }
            return km;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** Its shapes lie around one centre, mostly on the date line or by a pole, and are from streets to continents in size. */
    public Globe(Random random) {
        this.random = random;
        this.centre = CENTRES.get(random.nextInt(CENTRES.size()));
        this.degrees = List.of(0.05, 1.0, 4.0, 25.0).get(random.nextInt(4));
    }

    public double km() {
        return toRadians(degrees) * RADIUS_KM * random.nextDouble();
    }

    public Shape shape() {
        return switch (random.nextInt(6)) {
            case 0 -> point();
            case 1, 2 -> circle(somewhere(), 1.5 * km());
            default -> polygon();
        };
    }

    public Shape point() {
        return circle(somewhere(), 0);
    }

    public Shape polygon() {
        return Math.abs(centre.lat) > 80 && random.nextInt(3) == 0 ? aroundPole() : star();
    }

    public static Shape circle(Point centre, double km) {
        List<Point> outline = km == 0
                ? List.of(centre)
                : IntStream.rangeClosed(0, STEPS)
                        .mapToObj(i -> centre.moved(km, 2 * Math.PI * i / STEPS))
                        .toList();
        return new Shape(centre + (km == 0 ? "" : " " + km), point -> centre.km(point) <= km, outline, List.of());
    }

    /** Even-odd ray casting, in which the ring closes itself. */
    public static boolean isInside(Point point, List<Point> ring) {
        return IntStream.rangeClosed(-2, 2).anyMatch(turn -> {
            boolean inside = false;
            for (int i = 0; i < ring.size(); i++) {
                Point a = ring.get(i);
                Point b = ring.get((i + 1) % ring.size());
                if ((a.lat > point.lat) != (b.lat > point.lat)) {
                    inside ^= point.lon + 360 * turn < a.lon + (point.lat - a.lat) / (b.lat - a.lat) * (b.lon - a.lon);
                }
            }
            return inside;
        });
    }

    private Point somewhere() {
        return centre.moved(km(), 2 * Math.PI * random.nextDouble());
    }

    private Shape star() {
        Point middle = somewhere();
        double height = Math.min(degrees * (0.1 + 1.5 * random.nextDouble()), 0.99 * (90 - Math.abs(middle.lat)));
        double width = Math.min(80, height / cos(toRadians(middle.lat)));
        int count = random.nextInt(8) == 0 ? 40 : 4 + random.nextInt(6);
        List<Point> corners = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double angle = 2 * Math.PI * (i + 0.8 * random.nextDouble()) / count;
            double reach = 0.4 + 0.6 * random.nextDouble();
            corners.add(new Point(middle.lat + height * reach * sin(angle), middle.lon + width * reach * cos(angle)));
        }
        corners.add(corners.get(0));
        return written(corners, corners);
    }

    private Shape aroundPole() {
        double pole = Math.copySign(90, centre.lat);
        double start = 360 * random.nextDouble();
        int count = 4 + random.nextInt(6);
        List<Point> corners = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            corners.add(new Point(
                    pole - Math.copySign(0.2 + 2 * degrees * random.nextDouble(), pole), start + 360.0 * i / count));
        }
        corners.add(new Point(corners.get(0).lat, start + 360));
        return written(
                corners,
                Stream.concat(corners.stream(), Stream.of(new Point(pole, start + 360), new Point(pole, start)))
                        .toList());
    }

    /** In either direction, closed or not, and as CAP or as WKT. */
    private Shape written(List<Point> corners, List<Point> ring) {
        int each = Math.max(4, STEPS / corners.size());
        List<Point> outline = IntStream.rangeClosed(0, each * (corners.size() - 1))
                .mapToObj(i -> corners.get(i / each)
                        .toward(corners.get(Math.min(i / each + 1, corners.size() - 1)), (double) (i % each) / each))
                .toList();
        List<Point> listed = new ArrayList<>(corners.subList(0, corners.size() - 1));
        if (random.nextBoolean()) {
            Collections.reverse(listed);
        }
        if (random.nextBoolean()) {
            listed.add(listed.get(0));
        }
        String text = random.nextBoolean()
                ? listed.stream().map(Point::toString).collect(joining(" "))
                : listed.stream()
                        .map(point -> point.wrappedLon() + " " + point.lat)
                        .collect(joining(", ", "POLYGON((", "))"));
        return new Shape(text, point -> isInside(point, ring), outline, corners);
    }
}
