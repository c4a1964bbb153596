package org.ontobus.manet.coding.entropy;

/** Goes between odds, in 4096ths, and their logarithm, in 256ths. Integers alone, so that every machine agrees. */
final class Logistic {
    static final int ONE = 4096;

    private static final int LIMIT = 2047;
    private static final int[] ODDS = new int[2 * LIMIT + 1];
    private static final int[] LOGARITHMS = new int[ONE];

    static {
        for (int x = -LIMIT; x <= LIMIT; x++) {
            ODDS[x + LIMIT] = (int) (ONE / (1 + StrictMath.exp(-x / 256.0)));
        }
        int x = -LIMIT;
        for (int odds = 0; odds < ONE; odds++) {
            while (x < LIMIT && squash(x) < odds) {
                x++;
            }
            LOGARITHMS[odds] = x;
        }
    }

    private Logistic() {}

    static int squash(long logarithm) {
        return ODDS[(int) Math.max(-LIMIT, Math.min(LIMIT, logarithm)) + LIMIT];
    }

    static int stretch(int odds) {
        return LOGARITHMS[odds];
    }
}
