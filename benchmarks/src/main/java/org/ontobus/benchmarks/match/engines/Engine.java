package org.ontobus.benchmarks.match.engines;

import java.util.List;
import org.ontobus.benchmarks.match.workloads.Term;

/**
 * A matcher that has already parsed its workload's events, so that only matching is timed. One thread matches. On a
 * workload with changes, one other may add and remove meanwhile, always removing the oldest subscription before it
 * adds the next.
 *
 * @param <F> a filter in the engine's own language
 */
public interface Engine<F> extends AutoCloseable {
    F express(Term filter);

    void add(Integer subscription, F filter);

    void remove(Integer subscription, F filter);

    /** How many events it has. */
    int events();

    /** Finds the event's subscriptions, keeps them in whatever form is cheapest for it, and says how many they are. */
    int match(int event);

    /** What the last {@link #match} found, in any order. */
    List<Integer> found();

    @Override
    default void close() {}
}
