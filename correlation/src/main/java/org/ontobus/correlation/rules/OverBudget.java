package org.ontobus.correlation.rules;

/** A rule has outgrown its {@link Allowance}. The message tells its author in what, and what would help. */
public final class OverBudget extends RuntimeException {
    public OverBudget(String reason) {
        super(reason, null, false, false);
    }

    /** Throws one if a state of so many bytes is too much. */
    public static void checkHeap(long bytes, Allowance allowance) {
        if (bytes > allowance.heapBytes()) {
            throw new OverBudget(
                    "it holds more than the %,d MiB of heap that one rule may take; have it hold less, or raise -Xmx in JAVA_OPTS"
                            .formatted(allowance.heapBytes() >> 20));
        }
    }
}
