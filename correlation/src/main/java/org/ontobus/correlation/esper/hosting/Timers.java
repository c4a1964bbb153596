package org.ontobus.correlation.esper.hosting;

import static java.util.Objects.requireNonNull;

import com.espertech.esper.common.internal.epl.output.condition.OutputConditionTime;
import com.espertech.esper.common.internal.schedule.SchedulingService;
import com.espertech.esper.runtime.internal.schedulesvcimpl.SchedulingServiceImpl;
import java.util.Map;
import java.util.SortedMap;
import org.ontobus.ontology.engines.PrivateFields;

/** What we need of Esper's timers and it does not offer. These are the only two of its private fields that we name. */
final class Timers {
    private final SortedMap<Long, Map<?, ?>> byTime;

    @SuppressWarnings("unchecked")
    Timers(SchedulingService service) {
        try {
            byTime = (SortedMap<Long, Map<?, ?>>) schedule().get(service);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was accessible", e);
        }
    }

    /** Refuses another Esper when a rule is compiled, and so before any event depends on it. */
    static void check() {
        schedule();
        referencePoint();
    }

    /**
     * The first time for which a timer was set, even one that has been cancelled. Esper keeps such times until they are
     * due, and its own answer walks past them all, which after a minute of quick matches is thousands for each event.
     */
    long next() {
        return byTime.isEmpty() ? Long.MAX_VALUE : byTime.firstKey();
    }

    /** Forgets the {@link #next} time if nothing waits for it any more, and says whether it did. */
    boolean dropsCancelled(long time) {
        return requireNonNull(byTime.get(time)).isEmpty() && byTime.remove(time) != null;
    }

    /** Esper counts the periods of {@code output every} from the first event, and has no syntax for anything else. */
    static void anchor(OutputConditionTime periods) {
        try {
            referencePoint().set(periods, 0L);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was accessible", e);
        }
        periods.updateOutputCondition(0, 0);
    }

    private static java.lang.reflect.Field schedule() {
        return PrivateFields.open(SchedulingServiceImpl.class, "timeHandleMap", SortedMap.class);
    }

    private static java.lang.reflect.Field referencePoint() {
        return PrivateFields.open(OutputConditionTime.class, "currentReferencePoint", Long.class);
    }
}
