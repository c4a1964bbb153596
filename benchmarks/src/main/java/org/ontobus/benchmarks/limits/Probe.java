package org.ontobus.benchmarks.limits;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/**
 * One try at passing a limit.
 *
 * @param name what is tried
 * @param expected a regular expression that the node's answer must hold
 * @param cheap whether it takes so little that every build can run it
 */
record Probe(String name, String expected, boolean cheap, Attempt attempt) {
    interface Attempt {
        /** Gives what the node said. */
        String make(Client client) throws Exception;
    }

    static Probe cheap(String name, String expected, Attempt attempt) {
        return new Probe(name, expected, true, attempt);
    }

    static Probe costly(String name, String expected, Attempt attempt) {
        return new Probe(name, expected, false, attempt);
    }

    /** The pattern filled in with each number below the count. */
    static String each(int count, String pattern, String between) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
                .collect(joining(between));
    }
}
