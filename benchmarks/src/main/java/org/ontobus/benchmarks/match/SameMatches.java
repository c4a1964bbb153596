package org.ontobus.benchmarks.match;

import java.util.List;
import org.ontobus.benchmarks.harness.CheckFailure;

/** Checks that two engines find the same subscriptions, each once. */
final class SameMatches {
    private SameMatches() {}

    /** Compares their answers for the first {@code events} events. */
    static void check(Engine ours, Engine theirs, int events) {
        int matches = 0;
        for (int event = 0; event < events; event++) {
            List<Integer> found = ours.match(event).stream().sorted().toList();
            List<Integer> expected = theirs.match(event).stream().sorted().toList();
            if (!found.equals(expected)) {
                throw new CheckFailure(
                        "the engines disagree on event " + event + ": " + found + " against " + expected);
            }
            matches += found.size();
        }
        if (matches == 0) {
            throw new CheckFailure("no event matched anything, so the engines' agreement proves nothing");
        }
    }
}
