package org.ontobus.subscription.conditions;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.EventType;

/** A test on a field of an event. The index looks into the kinds declared here, and {@link Comparison}s. */
public interface Condition {
    Condition ALWAYS = new All(List.of());

    /** Whether it holds at this field; throws a {@link FilterFailure} where its language has an error. */
    boolean holds(Field at, Candidate candidate);

    /** A kind of condition that covering cannot look into, but that can itself tell what it implies. */
    interface Implying extends Condition {
        /** True only if the other holds wherever this does. */
        boolean implies(Condition other);
    }

    static Condition all(List<Condition> conditions) {
        List<Condition> parts = conditions.stream()
                .flatMap(part -> part instanceof All all ? all.parts.stream() : Stream.of(part))
                .toList();
        return parts.size() == 1 ? parts.get(0) : new All(parts);
    }

    static Condition any(List<Condition> conditions) {
        List<Condition> parts = conditions.stream()
                .flatMap(part -> part instanceof Any any ? any.parts.stream() : Stream.of(part))
                .toList();
        return parts.size() == 1 ? parts.get(0) : new Any(parts);
    }

    /** Whether some part gives the decisive answer. An error in one counts only if none does, so order never matters. */
    private static boolean isDecided(List<Condition> parts, boolean decisive, Field at, Candidate candidate) {
        FilterFailure failure = null;
        for (int i = 0; i < parts.size(); i++) {
            try {
                if (parts.get(i).holds(at, candidate) == decisive) {
                    return true;
                }
            } catch (FilterFailure e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return false;
    }

    record All(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            return !isDecided(parts, false, at, candidate);
        }
    }

    record Any(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            return isDecided(parts, true, at, candidate);
        }
    }

    record Not(Condition negated) implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            return !negated.holds(at, candidate);
        }
    }

    /** Some field that the step leads to meets the condition. */
    record Some(Step step, Condition where) implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            return step.anyMeets(at, where, candidate);
        }
    }

    /** The event has one of these types. */
    record OfType(Set<EventType> types) implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            return !Collections.disjoint(types, candidate.event().types());
        }
    }

    /** A property of the message meets the comparison. */
    record OfMessage(String name, TypedComparison comparison) implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            Object value = candidate.property(name);
            return value != null && TypedValues.compare(value, comparison.operator(), comparison.literal());
        }
    }

    /**
     * A test that is too rich for this form, behind a cheap one that it implies.
     *
     * @param screen holds wherever {@code exact} does; it may look at more than that would, so its errors mean nothing
     * @param exact decides
     */
    record Screened(Condition screen, Condition exact) implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            boolean passes;
            try {
                passes = screen.holds(at, candidate);
            } catch (FilterFailure undecided) {
                passes = true;
            }
            return passes && exact.holds(at, candidate);
        }
    }
}
