package org.ontobus.correlation.queries.language;

import java.time.Duration;

/**
 * Which of a query's rows are kept for later.
 *
 * @param rows how many at most
 * @param window for how long; zero for as long as there is room
 * @param asked whether the query has said how many, so that losing the others is no drop
 */
public record Retention(int rows, Duration window, Order order, boolean asked) {
    public static final int USUAL_ROWS = 1000;
    public static final int MOST_ROWS = 100_000;

    /** Which rows go first. */
    public enum Order {
        LATEST,
        HIGHEST,
        LOWEST
    }
}
