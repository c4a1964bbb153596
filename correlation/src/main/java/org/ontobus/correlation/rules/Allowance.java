package org.ontobus.correlation.rules;

/**
 * How much one rule may use before it is suspended. All are counts, so that a replay comes to the same verdict.
 *
 * @param state events, partial matches and groups held at once
 * @param steps work on one event, or at one time: expressions evaluated, timers fired and the like
 * @param findings derived from one event, or by one move of the clock
 * @param waiting events held back to be put in order. Past this the oldest go ahead early, and the rule goes on.
 * @param logBytes input kept for a replay
 * @param heapBytes what its state is reckoned to take of the heap. The events that are held back get a quarter as much again.
 */
public record Allowance(long state, long steps, int findings, int waiting, long logBytes, long heapBytes) {
    public static final Allowance DEFAULT = new Allowance(1_000_000, 10_000_000, 100_000, 500_000, 1L << 30);

    /** With a quarter of this JVM's heap. */
    public Allowance(long state, long steps, int findings, int waiting, long logBytes) {
        this(state, steps, findings, waiting, logBytes, Runtime.getRuntime().maxMemory() / 4);
    }

    public Allowance withState(long value) {
        return new Allowance(value, steps, findings, waiting, logBytes, heapBytes);
    }

    public Allowance withSteps(long value) {
        return new Allowance(state, value, findings, waiting, logBytes, heapBytes);
    }

    public Allowance withLogBytes(long value) {
        return new Allowance(state, steps, findings, waiting, value, heapBytes);
    }
}
