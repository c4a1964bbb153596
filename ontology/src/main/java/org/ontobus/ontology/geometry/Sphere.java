package org.ontobus.ontology.geometry;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The Earth as a sphere of its mean radius, and its coordinates in degrees. */
public final class Sphere {
    static final double RADIUS_KM = 6371.0088;
    static final double KM_PER_DEGREE = RADIUS_KM * Math.PI / 180;

    /** Longitudes are rounded to a 40th of a millimetre, so that adding 360 is exact and copies of a figure meet. */
    private static final double GRID = 0x1p32;

    /** How far beyond a pole a converted coordinate may stray. */
    private static final double ROUNDING_DEGREES = 1e-6;

    private Sphere() {}

    /** A number of degrees or kilometres, for people. */
    public static String text(double number, int decimals) {
        return !Double.isFinite(number) || Math.abs(number) > 1e15
                ? String.valueOf(number)
                : BigDecimal.valueOf(number)
                        .setScale(decimals, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    static double latitude(double degrees) {
        if (!(Math.abs(degrees) <= 90 + ROUNDING_DEGREES)) {
            throw new BadPlace("the latitude " + text(degrees, 6) + " is not from -90 to 90");
        }
        return Math.max(-90, Math.min(90, degrees)) + 0.0;
    }

    /** Sources count on past the date line in either direction, so a whole turn each way is allowed. */
    static double longitude(double degrees) {
        if (!(Math.abs(degrees) <= 360)) {
            throw new BadPlace("the longitude " + text(degrees, 6) + " is not from -360 to 360");
        }
        return Math.rint(degrees * GRID) / GRID + 0.0;
    }

    /** The multiple of 360 by which a longitude lies beyond the range from -180 up to 180. */
    static double turns(double longitude) {
        return 360 * Math.floor((longitude + 180) / 360);
    }

    static double haversine(double degrees) {
        double sine = Math.sin(Math.toRadians(degrees) / 2);
        return sine * sine;
    }

    static double cos(double degrees) {
        return Math.abs(degrees) == 90 ? 0 : Math.cos(Math.toRadians(degrees));
    }

    /** The straight line through a sphere of radius 1 between points that are so far apart on the Earth. */
    static double chord(double km) {
        return 2 * Math.sin(Math.min(km / RADIUS_KM, Math.PI) / 2);
    }

    static double km(double chord) {
        return 2 * RADIUS_KM * Math.asin(Math.min(1, chord / 2));
    }
}
