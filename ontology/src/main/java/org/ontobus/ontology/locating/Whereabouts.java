package org.ontobus.ontology.locating;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.geometry.Region;
import org.ontobus.ontology.geometry.Survey;

/**
 * Where something is, as far as is known. It has a region, a doubt, or both.
 *
 * @param region what is known
 * @param doubt why there may be more to it
 */
public record Whereabouts(@Nullable Region region, @Nullable String doubt) {
    public static Whereabouts of(Region region) {
        return new Whereabouts(region, null);
    }

    public static Whereabouts unknown(String doubt) {
        return new Whereabouts(null, doubt);
    }

    /** What a subscriber is told of a doubt. */
    public static String unusable(String doubt) {
        return "no usable area: " + doubt;
    }

    /** The first doubt among some, or null. */
    public static @Nullable String doubt(List<Whereabouts> some) {
        for (int i = 0; i < some.size(); i++) {
            if (some.get(i).doubt != null) {
                return some.get(i).doubt;
            }
        }
        return null;
    }

    /** How far apart the nearest known regions of two lists are; infinite if one has none. */
    public static double distanceKm(List<Whereabouts> some, List<Whereabouts> others, Survey survey) {
        double km = Double.POSITIVE_INFINITY;
        for (Whereabouts one : some) {
            survey.work().accept(others.size());
            for (Whereabouts other : others) {
                if (one.region != null && other.region != null) {
                    km = Math.min(km, survey.distanceKm(one.region, other.region));
                }
            }
        }
        return km;
    }

    @Override
    public String toString() {
        return region == null ? String.valueOf(doubt) : doubt == null ? region.toString() : region + ", but " + doubt;
    }
}
