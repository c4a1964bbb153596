package org.ontobus.broker.routing;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Counts how publications fare, and logs their faults. Safe for any thread. */
public final class Tally {
    final LongAdder accepted = new LongAdder();
    final LongAdder unmatched = new LongAdder();
    final LongAdder repeated = new LongAdder();

    /** The events that a filter on places has missed, because they have no usable area. */
    final LongAdder unplaced = new LongAdder();

    private final LongAdder warned = new LongAdder();
    private final LongAdder refused = new LongAdder();
    private final FaultLog faults = new FaultLog();

    Tally() {}

    public void repeat() {
        repeated.increment();
    }

    public void refusal(String address, RefusedException refusal) {
        refused.increment();
        faults.note("refused", address, refusal.problems().get(0));
    }

    void warnings(String address, List<Problem> warnings) {
        if (!warnings.isEmpty()) {
            warned.increment();
            warnings.forEach(warning -> faults.note("kept", address, warning));
        }
    }

    Status.Counts counts(long rejectedDropped, long forgottenEarly) {
        return new Status.Counts(
                accepted.sum(),
                unmatched.sum(),
                unplaced.sum(),
                repeated.sum(),
                warned.sum(),
                refused.sum(),
                rejectedDropped,
                forgottenEarly);
    }
}
