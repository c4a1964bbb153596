package org.ontobus.ontology.places;

import java.util.List;
import java.util.stream.DoubleStream;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.geometry.Region;

/** Reads a place from text, in whichever notation it is. */
public final class Notation {
    /** For messages. */
    public static final String FORMS = "'LAT,LON', 'LAT,LON RADIUS_KM', 'LAT,LON LAT,LON LAT,LON ...', "
            + "WKT such as 'POINT(LON LAT)', GeoJSON, 'SCHEME=CODE'";

    private Notation() {}

    /** Throws {@link BadPlace} with the reason. */
    public static Region read(String written, Boundaries boundaries) {
        String text = written.strip();
        if (text.isEmpty()) {
            throw new BadPlace("it is empty");
        }
        if (text.startsWith("{")) {
            return GeoJson.geometry(text);
        }
        if (Wkt.looksLike(text)) {
            return Wkt.read(text);
        }
        int equals = text.lastIndexOf('=');
        return equals > 0 && !text.startsWith("<")
                ? boundaries.region(text.substring(0, equals), text.substring(equals + 1))
                : pairs(text);
    }

    /** A number of degrees. */
    public static double degrees(String text) {
        Cursor cursor = new Cursor(text);
        double degrees = cursor.number();
        cursor.end();
        return degrees;
    }

    /** CAP's notation, with the stray commas that feeds have; or with no commas at all, as in GeoRSS. */
    private static Region pairs(String text) {
        Cursor cursor = new Cursor(text);
        boolean commas = text.indexOf(',') >= 0;
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (int pairs = 0; !cursor.isAtEnd(); pairs++) {
            boolean apart = cursor.followsSpace();
            double latitude = cursor.number();
            if (pairs == 1 && commas && apart && cursor.isAtEnd()) {
                double[] centre = numbers.build().toArray();
                return Region.circle(centre[1], centre[0], latitude);
            }
            if (commas) {
                cursor.expect(',');
            }
            numbers.add(cursor.number()).add(latitude);
            if (!cursor.take(',')) {
                cursor.take(';');
            }
        }
        double[] corners = numbers.build().toArray();
        return corners.length == 2 ? Region.circle(corners[1], corners[0], 0) : Region.polygon(List.of(corners));
    }
}
