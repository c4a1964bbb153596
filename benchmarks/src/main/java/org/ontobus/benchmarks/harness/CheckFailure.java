package org.ontobus.benchmarks.harness;

/** A contestant gave a wrong answer or none, so its speed means nothing. */
public final class CheckFailure extends RuntimeException {
    public CheckFailure(String message) {
        super(message);
    }
}
