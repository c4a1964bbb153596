package org.ontobus.benchmarks.match.engines;

import java.util.Arrays;
import java.util.List;
import org.ontobus.benchmarks.match.workloads.Term;

/**
 * An index written for one workload. It knows the fields and the filters' form, gets events as plain Java values, and
 * never changes once it has matched. It makes no use of how the values are generated.
 */
abstract class Ceiling implements Engine<Term> {
    final Found found = new Found();

    @Override
    public final Term express(Term filter) {
        return filter;
    }

    @Override
    public final void remove(Integer subscription, Term filter) {
        throw new UnsupportedOperationException("a ceiling index takes no changes");
    }

    @Override
    public final List<Integer> found() {
        return found.toList();
    }

    static double[] append(double[] rows, double... row) {
        double[] longer = Arrays.copyOf(rows, rows.length + row.length);
        System.arraycopy(row, 0, longer, rows.length, row.length);
        return longer;
    }
}
