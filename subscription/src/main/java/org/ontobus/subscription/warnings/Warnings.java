package org.ontobus.subscription.warnings;

import java.util.AbstractList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.domains.Domain;

/**
 * A filter's warnings, found when they are first read: the proofs cost more than compiling does, and those who compile
 * in bulk seldom ask. Immutable, and safe for any thread.
 */
public final class Warnings extends AbstractList<Problem> {
    private final List<Problem> known;
    private final Condition condition;
    private final Domain domain;
    private volatile @Nullable List<Problem> all;

    /** {@code known} are those that compiling has given. */
    public Warnings(List<Problem> known, Condition condition, Domain domain) {
        this.known = known;
        this.condition = condition;
        this.domain = domain;
    }

    @Override
    public Problem get(int index) {
        return all().get(index);
    }

    @Override
    public int size() {
        return all().size();
    }

    private List<Problem> all() {
        List<Problem> found = all;
        if (found == null) {
            found = Stream.concat(known.stream(), Inspection.of(condition, domain).stream())
                    .toList();
            all = found;
        }
        return found;
    }
}
