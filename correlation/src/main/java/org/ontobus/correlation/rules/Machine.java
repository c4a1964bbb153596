package org.ontobus.correlation.rules;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * A rule at work. What it finds follows from the calls that it gets and nothing else: not the wall clock, chance or
 * the order of a hash table by identity. That is what lets a replay rebuild it. Used by one thread at a time.
 *
 * <p>Any method may throw {@link OverBudget}, after which the machine is only closed.
 */
public interface Machine extends AutoCloseable {
    interface Factory {
        /** {@code snapshot} is one that a machine of the same rule gave, or null for an empty machine. */
        Machine start(@Nullable String snapshot, Allowance allowance, Listener listener);

        /** How far the clock runs on at the end of input, where the rule has no horizon to say so. */
        default Duration runOut() {
            return Duration.ZERO;
        }

        /** {@code millis} are the rule's timers added up. */
        default Factory runningOut(double millis) {
            Factory machines = this;
            return new Factory() {
                @Override
                public Machine start(@Nullable String snapshot, Allowance allowance, Listener listener) {
                    return machines.start(snapshot, allowance, listener);
                }

                @Override
                public Duration runOut() {
                    return Duration.ofMillis(Math.min((long) Math.ceil(millis), Durations.LONGEST.toMillis()));
                }
            };
        }
    }

    /** Hears what comes of a call, before that call returns. */
    interface Listener {
        /** May throw {@link OverBudget}, which must end the call, however many findings were still to come. */
        void found(Finding finding);

        /** An expression failed on one event, which is counted. The machine goes on. */
        void failed(String reason);
    }

    /**
     * Moves the clock forward, and fires each timer that is due by then, in order and at its own time. One step and
     * many give the same. The first call sets the clock, and comes before any event.
     */
    void advance(long now);

    /** The rule has got a clock, which is this far ahead of the time of day that commands were given until now. */
    default void clockStarts(long aheadMillis) {}

    /** Takes an event at the clock's time. That is the event's end, or for a best-effort rule perhaps another time. */
    void accept(Occurrence occurrence);

    /** How many events, partial matches and groups it holds, roughly. */
    long size();

    /** All its state, its clock included, or null if it can only be rebuilt from its input. */
    default @Nullable String snapshot() {
        return null;
    }

    /**
     * What it has decided since it was last asked that a replay could not work out again, as it hangs on all of
     * history; or empty. It is logged, and must have no effect for longer than the horizon.
     */
    default String notes() {
        return "";
    }

    /** In a replay, takes the place of {@link #notes}: what was decided then counts, and what was decided now does not. */
    default void recall(String notes) {}

    /**
     * Carries out an operator's request, such as a silence, and answers it. Both are JSON.
     *
     * @param now the clock, or the time of day while that is not set
     * @throws RefusedException before anything has changed
     */
    default String command(String request, long now) {
        throw new RefusedException(Code.UNSUPPORTED, "only a rule that aggregates alerts has incidents and silences");
    }

    /** Like {@link #command}, for a request that changes nothing. */
    default String inquire(String request, long now) {
        throw new RefusedException(Code.UNSUPPORTED, "only a rule that aggregates alerts has incidents and silences");
    }

    @Override
    void close();
}
