package org.ontobus.manet.transcoding;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.geometry.Flat;
import org.ontobus.ontology.geometry.Region;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.places.Notation;

/** Replaces an area by a simpler one around it, in the notation that it came in. */
final class Polygons {
    private static final Pattern WKT =
            Pattern.compile("(<[^<>]*+>\\s*+|SRID=\\d++;\\s*+)?[a-z]", Pattern.CASE_INSENSITIVE);
    /** A ring of four corners, with the first again. */
    private static final int BOX = 5;
    /** Corners are rounded to about this share of the area's width, since digits cost as much as corners do. */
    private static final double PRECISION = 1 / 200.0;

    private static final int MOST_DECIMALS = 7;

    private Polygons() {}

    /**
     * Nothing if the text has few enough points, or is a point, a line, a circle or a geocode.
     *
     * @throws BadPlace if it is no place, or no simple outline holds it, as around a pole
     */
    static Optional<String> simplify(String text, int maxPoints, Boundaries boundaries) {
        Region region = Notation.read(text, boundaries);
        boolean geocode = text.indexOf('=') > 0 && text.indexOf('(') < 0 && !text.startsWith("{");
        if (geocode || !region.hasArea() || Flat.hasCircle(region)) {
            return Optional.empty();
        }
        List<Geometry> parts = together(region, region.box().west());
        if (parts.stream().mapToInt(Geometry::getNumPoints).sum() <= maxPoints) {
            return Optional.empty();
        }
        try {
            Geometry area = OverlayNGRobust.union(parts);
            Envelope extent = area.getEnvelopeInternal();
            int decimals = 0;
            double grid = 1;
            for (; decimals < MOST_DECIMALS && grid > extent.maxExtent() * PRECISION; decimals++) {
                grid /= 10;
            }
            boolean single = !text.startsWith("{") && !WKT.matcher(text).lookingAt();
            Hulls hulls = new Hulls(area, grid);
            for (int rings = single ? 1 : Math.min(hulls.pieces(), maxPoints / BOX); rings >= 0; rings--) {
                List<List<Coordinate>> outline =
                        rings > 0 ? hulls.within(rings, maxPoints) : List.of(box(extent, grid));
                for (String candidate : spellings(text, outline, decimals)) {
                    if (outline.stream().mapToInt(List::size).sum() <= maxPoints
                            && holds(candidate, area, boundaries)) {
                        return Optional.of(candidate);
                    }
                }
            }
        } catch (TopologyException e) {
            throw new BadPlace("its parts cannot be joined: " + e.getMessage());
        }
        throw new BadPlace("no simple outline holds it");
    }

    /** The parts, each moved by whole turns to lie east of that longitude, so that the date line does not divide them. */
    private static List<Geometry> together(Region region, double west) {
        return Flat.parts(region).stream()
                .map(part -> {
                    double turns = Math.ceil((west - part.getEnvelopeInternal().getMinX()) / 360 - 1e-9);
                    return turns == 0
                            ? part
                            : AffineTransformation.translationInstance(360 * turns, 0)
                                    .transform(part);
                })
                .toList();
    }

    /** The promise is checked on the text, as a peer will read it. */
    private static boolean holds(String candidate, Geometry area, Boundaries boundaries) {
        try {
            List<Geometry> parts = together(
                    Notation.read(candidate, boundaries),
                    area.getEnvelopeInternal().getMinX() - 90);
            Geometry union = OverlayNGRobust.union(parts);
            // Rings that cross themselves or each other would do for us, but not for other readers.
            return union.getDimension() == 2
                    && union.getNumGeometries() == parts.size()
                    && (parts.size() == 1 || candidate.toUpperCase(Locale.ROOT).contains("MULTI"))
                    && RelateNG.relate(union, area, RelatePredicate.covers());
        } catch (BadPlace e) {
            return false;
        }
    }

    private static List<Coordinate> box(Envelope extent, double margin) {
        double west = extent.getMinX() - margin;
        double east = extent.getMaxX() + margin;
        double south = Math.max(-90, extent.getMinY() - margin);
        double north = Math.min(90, extent.getMaxY() + margin);
        return List.of(
                new Coordinate(west, south),
                new Coordinate(east, south),
                new Coordinate(east, north),
                new Coordinate(west, north),
                new Coordinate(west, south));
    }

    /** WKT that names its coordinate system may have either axis first, and only one of the two reads back rightly. */
    private static List<String> spellings(String like, List<List<Coordinate>> rings, int decimals) {
        Function<Coordinate, String> longitude =
                point -> degrees(point.x > 180 ? point.x - 360 : point.x < -180 ? point.x + 360 : point.x, decimals);
        Function<Coordinate, String> latitude = point -> degrees(point.y, decimals);
        Matcher wkt = WKT.matcher(like);
        if (like.startsWith("{")) {
            String polygons = join(
                    rings, point -> "[" + longitude.apply(point) + "," + latitude.apply(point) + "]", ",", "[[", "]]");
            return List.of(
                    rings.size() == 1
                            ? "{\"type\":\"Polygon\",\"coordinates\":" + polygons + "}"
                            : "{\"type\":\"MultiPolygon\",\"coordinates\":[" + polygons + "]}");
        } else if (!wkt.lookingAt()) {
            String between = like.indexOf(',') >= 0 ? "," : " ";
            return List.of(join(rings, point -> latitude.apply(point) + between + longitude.apply(point), " ", "", ""));
        }
        String system = Objects.requireNonNullElse(wkt.group(1), "");
        return Stream.of(
                        join(rings, point -> longitude.apply(point) + " " + latitude.apply(point), ", ", "((", "))"),
                        join(rings, point -> latitude.apply(point) + " " + longitude.apply(point), ", ", "((", "))"))
                .map(polygons ->
                        system + (rings.size() == 1 ? "POLYGON " + polygons : "MULTIPOLYGON (" + polygons + ")"))
                .toList();
    }

    private static String join(
            List<List<Coordinate>> rings,
            Function<Coordinate, String> point,
            String between,
            String open,
            String close) {
        return rings.stream()
                .map(ring -> ring.stream().map(point).collect(joining(between, open, close)))
                .collect(joining(between));
    }

    private static String degrees(double value, int decimals) {
        return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }
}
