package org.ontobus.subscription.covering;

import java.util.function.Predicate;

/** How much more a proof may do. A step is about one test of one value. */
public final class Work {
    private static final int OF_ONE_PROOF = 200_000;

    private long left;

    /** Ends a proof that has run out of work. */
    static final class Exhausted extends RuntimeException {
        Exhausted() {
            super(null, null, false, false);
        }
    }

    public Work(long steps) {
        left = steps;
    }

    public static Work ofOneProof() {
        return new Work(OF_ONE_PROOF);
    }

    public boolean isSpent() {
        return left < 0;
    }

    void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new Exhausted();
        }
    }

    /** Runs one proof on a part of this work; it fails if that runs out. */
    boolean proves(Predicate<Work> proof) {
        long given = Math.min(left, OF_ONE_PROOF);
        Work part = new Work(given);
        try {
            return given >= 0 && proof.test(part);
        } catch (Exhausted e) {
            return false;
        } finally {
            left -= given - part.left;
        }
    }
}
