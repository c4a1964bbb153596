package org.ontobus.benchmarks.match;

import java.util.Locale;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.workloads.Kind;

/** One place in the comparison. */
record Cell(Kind kind, int size, Contestant contestant) {
    Cell of(Contestant other) {
        return new Cell(kind, size, other);
    }

    String load() {
        return String.format(Locale.ROOT, "%s at %,d", kind.title(), size);
    }

    @Override
    public String toString() {
        return load() + ", " + contestant.title();
    }
}
