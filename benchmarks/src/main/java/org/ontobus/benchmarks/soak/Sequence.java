package org.ontobus.benchmarks.soak;

import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.ontobus.benchmarks.harness.CheckFailure;

/** Checks that a subscriber gets every so-manieth reading, once and in order. Safe for any thread. */
final class Sequence {
    private final String name;
    private final int step;
    private long due;
    private @Nullable String fault;

    Sequence(String name, long first, int step) {
        this.name = name;
        this.due = first;
        this.step = step;
    }

    synchronized void take(String body) {
        Matcher tag = Readings.TAG.matcher(body);
        if (fault == null && !(tag.find() && Long.parseLong(tag.group(1)) == due)) {
            fault = name + " was due reading " + due + ", but got " + body.substring(0, Math.min(body.length(), 1000));
        }
        due += step;
    }

    /** Whether it has had all its readings among so many. Throws a {@link CheckFailure} if it has had a wrong one. */
    synchronized boolean hasAllOf(long published) {
        if (fault != null) {
            throw new CheckFailure(fault);
        }
        return due >= published;
    }
}
