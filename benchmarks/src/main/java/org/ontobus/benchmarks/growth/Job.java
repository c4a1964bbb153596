package org.ontobus.benchmarks.growth;

import static java.util.stream.Collectors.joining;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Work that can be done at any size.
 *
 * @param name what is done, and to how many of what
 * @param usual the size that it has in everyday use
 * @param prepare makes the input for a size, which is not measured, and gives the work itself
 */
record Job(String name, int usual, IntFunction<Runnable> prepare) {
    /** The pattern with each number below the count in place of {@code §}. */
    static String each(int count, String pattern, String between) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("§", Integer.toString(i)))
                .collect(joining(between));
    }

    /** So that no job is cheap by doing less than it says. */
    static void expect(long wanted, long found) {
        if (wanted != found) {
            throw new org.ontobus.benchmarks.harness.CheckFailure(
                    "a job gave " + found + " results in place of " + wanted);
        }
    }
}
