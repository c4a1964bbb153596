package org.ontobus.correlation.queries.sharing;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * A query without its constants, and the measures of similarity that CQ-Buddy defines on that.
 *
 * @param sources its type, and any table
 * @param predicates a column and an operator for each of its tests
 * @param projection what it selects
 */
public record Signature(Set<String> sources, List<String> predicates, Set<String> projection) {
    public double predSim(Signature other) {
        return shared(predicates, other.predicates);
    }

    public double projSim(Signature other) {
        return shared(projection, other.projection);
    }

    public double dsSim(Signature other) {
        return shared(sources, other.sources);
    }

    public double querySim(Signature other) {
        return (predSim(other) + projSim(other) + dsSim(other)) / 3;
    }

    /** Two queries that test nothing test the same. */
    private static double shared(Collection<String> these, Collection<String> those) {
        int found = 0;
        for (String one : these) {
            found += those.contains(one) ? 1 : 0;
        }
        int most = Math.max(these.size(), those.size());
        return most == 0 ? 1 : (double) found / most;
    }
}
