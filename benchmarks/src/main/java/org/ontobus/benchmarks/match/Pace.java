package org.ontobus.benchmarks.match;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** Says early when adding cannot end within its limit, so that no time goes on waiting for that. */
final class Pace {
    /** By then the code is compiled, and adding only gets slower. */
    private static final Duration SETTLED = Duration.ofSeconds(8);

    private static final Duration STRETCH = Duration.ofSeconds(4);

    private final int total;
    private final Duration limit;
    private Duration since = Duration.ZERO;
    private int addedBefore;
    private double bestPerSecond;

    Pace(int total, Duration limit) {
        this.total = total;
        this.limit = limit;
    }

    /** Why to give up, if even its best pace so far would not do. */
    Optional<String> hopeless(int added, Duration elapsed) {
        Duration stretch = elapsed.minus(since);
        if (stretch.compareTo(STRETCH) < 0) {
            return Optional.empty();
        }
        bestPerSecond = Math.max(bestPerSecond, (added - addedBefore) / seconds(stretch));
        since = elapsed;
        addedBefore = added;
        double end = seconds(elapsed) + (total - added) / bestPerSecond;
        return elapsed.compareTo(SETTLED) >= 0 && end > seconds(limit)
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "adding would pass %d s: it added %,d in %d s",
                        limit.toSeconds(),
                        added,
                        elapsed.toSeconds()))
                : Optional.empty();
    }

    static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }
}
