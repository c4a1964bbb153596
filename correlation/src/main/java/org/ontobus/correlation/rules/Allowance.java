package org.ontobus.correlation.rules;

/**
 * How much one rule may use before it is suspended. All are counts, so that a replay comes to the same verdict.
 *
 * @param state events, partial matches and groups held at once
 * @param steps work on one event, or at one time: expressions evaluated, timers fired and the like
 * @param findings derived from one event, or by one move of the clock
 * @param waiting events held back to be put in order. Past this the oldest go ahead early, and the rule goes on.
 * @param logBytes input kept for a replay
 */
public record Allowance(long state, long steps, int findings, int waiting, long logBytes) {
    public static final Allowance DEFAULT = new Allowance(1_000_000, 10_000_000, 100_000, 500_000, 1L << 30);

    public Allowance withState(long value) {
        return new Allowance(value, steps, findings, waiting, logBytes);
    }

    public Allowance withSteps(long value) {
        return new Allowance(state, value, findings, waiting, logBytes);
    }

    public Allowance withLogBytes(long value) {
        return new Allowance(state, steps, findings, waiting, value);
    }
}
