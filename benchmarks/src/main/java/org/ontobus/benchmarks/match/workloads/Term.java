package org.ontobus.benchmarks.match.workloads;

import java.util.List;

/** A filter, or a part of one. {@link #holds} is the plain reference that every engine must agree with. */
public sealed interface Term {
    boolean holds(Item item);

    static Term all(Term... terms) {
        return new All(List.of(terms));
    }

    static Term any(Term... terms) {
        return new Any(List.of(terms));
    }

    static Term within(String name, Term... terms) {
        return new Within(name, all(terms));
    }

    sealed interface Junction extends Term {
        List<Term> terms();
    }

    record All(List<Term> terms) implements Junction {
        @Override
        public boolean holds(Item item) {
            for (Term term : terms) {
                if (!term.holds(item)) {
                    return false;
                }
            }
            return true;
        }
    }

    record Any(List<Term> terms) implements Junction {
        @Override
        public boolean holds(Item item) {
            return terms.stream().anyMatch(term -> term.holds(item));
        }
    }

    /** One and the same block of this name meets the whole term. */
    record Within(String name, Term term) implements Term {
        @Override
        public boolean holds(Item item) {
            for (Object block : item.values(name)) {
                if (term.holds((Item) block)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Holds if any value of the field passes. */
    sealed interface Test extends Term {
        String name();

        boolean passes(Object found);

        @Override
        default boolean holds(Item item) {
            for (Object found : item.values(name())) {
                if (passes(found)) {
                    return true;
                }
            }
            return false;
        }
    }

    record Is(String name, String value) implements Test {
        @Override
        public boolean passes(Object found) {
            return value.equals(found);
        }
    }

    record IsNot(String name, String value) implements Test {
        @Override
        public boolean passes(Object found) {
            return !value.equals(found);
        }
    }

    record OneOf(String name, List<String> values) implements Test {
        @Override
        public boolean passes(Object found) {
            return values.contains((String) found);
        }
    }

    record StartsWith(String name, String prefix) implements Test {
        @Override
        public boolean passes(Object found) {
            return ((String) found).startsWith(prefix);
        }
    }

    record Contains(String name, String part) implements Test {
        @Override
        public boolean passes(Object found) {
            return ((String) found).contains(part);
        }
    }

    record Exists(String name) implements Test {
        @Override
        public boolean passes(Object found) {
            return true;
        }
    }

    record AtLeast(String name, double low) implements Test {
        @Override
        public boolean passes(Object found) {
            return ((Number) found).doubleValue() >= low;
        }
    }

    /** From {@code low} up to, but not including, {@code high}. For fields with one value. */
    record Between(String name, double low, double high) implements Test {
        @Override
        public boolean passes(Object found) {
            double number = ((Number) found).doubleValue();
            return number >= low && number < high;
        }
    }
}
