package org.ontobus.benchmarks.match.workloads;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The fields that some filters name: those they test, and those they look into. */
record Names(Set<String> leaves, Map<String, Names> blocks) {
    static Names in(List<Term> filters) {
        Names names = none();
        filters.forEach(names::add);
        return names;
    }

    private static Names none() {
        return new Names(new TreeSet<>(), new TreeMap<>());
    }

    private void add(Term term) {
        if (term instanceof Term.Test test) {
            leaves.add(test.name());
        } else if (term instanceof Term.Within within) {
            blocks.computeIfAbsent(within.name(), unused -> none()).add(within.term());
        } else {
            ((Term.Junction) term).terms().forEach(this::add);
        }
    }
}
