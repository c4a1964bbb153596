package org.ontobus.subscription.conditions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.ontobus.ontology.constraints.Datatype;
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

    /** A condition that is made of others. */
    interface Composite extends Condition {
        /** The same, with each of those changed, in order. */
        Condition map(UnaryOperator<Condition> change);
    }

    static Condition all(List<Condition> conditions) {
        List<Condition> parts = new ArrayList<>();
        conditions.forEach(part -> parts.addAll(part instanceof All all ? all.parts : List.of(part)));
        return parts.size() == 1 ? parts.get(0) : new All(List.copyOf(parts));
    }

    static Condition any(List<Condition> conditions) {
        List<Condition> parts = new ArrayList<>();
        conditions.forEach(part -> parts.addAll(part instanceof Any any ? any.parts : List.of(part)));
        return parts.size() == 1 ? parts.get(0) : new Any(List.copyOf(parts));
    }

    /** Some field at the end of these steps meets the condition. */
    static Condition some(List<Step> path, Condition where) {
        Condition some = where;
        for (int i = path.size() - 1; i >= 0; i--) {
            some = new Some(path.get(i), some);
        }
        return some;
    }

    private static List<Condition> changed(List<Condition> parts, UnaryOperator<Condition> change) {
        Condition[] changed = new Condition[parts.size()];
        Arrays.setAll(changed, i -> change.apply(parts.get(i)));
        return List.of(changed);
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
                candidate.goOn();
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return false;
    }

    record All(List<Condition> parts) implements Composite {
        @Override
        public Condition map(UnaryOperator<Condition> change) {
            return new All(changed(parts, change));
        }

        @Override
        public boolean holds(Field at, Candidate candidate) {
            return !isDecided(parts, false, at, candidate);
        }
    }

    record Any(List<Condition> parts) implements Composite {
        @Override
        public Condition map(UnaryOperator<Condition> change) {
            return new Any(changed(parts, change));
        }

        @Override
        public boolean holds(Field at, Candidate candidate) {
            return isDecided(parts, true, at, candidate);
        }
    }

    record Not(Condition negated) implements Composite {
        @Override
        public Condition map(UnaryOperator<Condition> change) {
            return new Not(change.apply(negated));
        }

        @Override
        public boolean holds(Field at, Candidate candidate) {
            return !negated.holds(at, candidate);
        }
    }

    /** Some field that the step leads to meets the condition. */
    record Some(Step step, Condition where) implements Composite {
        @Override
        public Condition map(UnaryOperator<Condition> change) {
            return new Some(step, change.apply(where));
        }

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

    /** The steps lead to a field that has a value, and every such field meets the condition. It is how SQL says "false". */
    record Every(List<Step> path, Condition where) implements Composite {
        @Override
        public Condition map(UnaryOperator<Condition> change) {
            return new Every(path, change.apply(where));
        }

        @Override
        public boolean holds(Field at, Candidate candidate) {
            List<Field> valued = Step.follow(path, at, candidate).stream()
                    .filter(field -> field.valueField() != null)
                    .toList();
            return !valued.isEmpty() && valued.stream().allMatch(field -> where.holds(field, candidate));
        }
    }

    /** The steps lead to a field that meets the condition. As in an XPath function's argument, several are an error. */
    record Only(List<Step> path, Condition where) implements Composite {
        @Override
        public Condition map(UnaryOperator<Condition> change) {
            return new Only(path, change.apply(where));
        }

        @Override
        public boolean holds(Field at, Candidate candidate) {
            List<Field> fields = Step.follow(path, at, candidate);
            if (fields.size() > 1) {
                throw new FilterFailure(
                        "a function takes one " + fields.get(0).property().name() + ", but there are " + fields.size());
            }
            return !fields.isEmpty() && where.holds(fields.get(0), candidate);
        }
    }

    /** The field is not {@code xsi:nil}. */
    record NotNil() implements Condition {
        @Override
        public boolean holds(Field at, Candidate candidate) {
            return at.datatype().kind() != Datatype.Kind.NIL;
        }
    }

    /**
     * A test that is too rich for this form, behind a cheap one that it implies.
     *
     * @param screen holds wherever {@code exact} does; it may look at more than that would, so its errors mean nothing
     * @param exact decides
     */
    record Screened(Condition screen, Condition exact) implements Composite {
        @Override
        public Condition map(UnaryOperator<Condition> change) {
            return new Screened(change.apply(screen), change.apply(exact));
        }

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
