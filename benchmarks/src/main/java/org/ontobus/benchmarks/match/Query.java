package org.ontobus.benchmarks.match;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A subscription in no engine's language: all its terms must hold. */
record Query(List<Term> terms) {
    sealed interface Term {
        String xpath();

        boolean holds(Disc disc);
    }

    record Is(String name, String value) implements Term {
        @Override
        public String xpath() {
            return name + " = '" + value + "'";
        }

        @Override
        public boolean holds(Disc disc) {
            return value.equals(disc.values().get(name));
        }
    }

    record AtLeast(String name, double bound) implements Term {
        @Override
        public String xpath() {
            return name + " >= " + bound;
        }

        @Override
        public boolean holds(Disc disc) {
            return disc.values().get(name) instanceof Number number && number.doubleValue() >= bound;
        }
    }

    record Below(String name, double bound) implements Term {
        @Override
        public String xpath() {
            return name + " < " + bound;
        }

        @Override
        public boolean holds(Disc disc) {
            return disc.values().get(name) instanceof Number number && number.doubleValue() < bound;
        }
    }

    String xpath() {
        return terms.stream().map(Term::xpath).collect(joining(" and ", "/Disc[", "]"));
    }

    boolean matches(Disc disc) {
        for (Term term : terms) {
            if (!term.holds(disc)) {
                return false;
            }
        }
        return true;
    }
}
