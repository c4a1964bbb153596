package org.ontobus.benchmarks.buddies;

import java.util.Locale;

/**
 * What one query costs the peer that serves it, in seconds, by the paper's Table 1 and its equation 1. The paper gives no time
 * for evaluating and no size of results, so here the first is that of reading the tuples from disk.
 */
enum Kind {
    SELECTION(1, 1),
    /** It reads the 1,000 changed tuples, of which 12 have changed by over 2.5 standard deviations. */
    RANGE(1000, 12),
    /** It reads the other relation too, and its rows are twice as long. */
    JOIN(11_000, 24);

    static final double MESSAGE_SECONDS = 1.2975;

    /** Of sending all the changed tuples to an iso-peer. */
    static final double STREAM_SECONDS = transfer(1000);

    private static final double CONNECTION_SECONDS = 3.68;
    private static final double REMOTE_KB_A_SECOND = 3.68891;
    private static final double DISK_KB_A_SECOND = 4675.945;

    private final int readKb;
    private final int resultKb;

    Kind(int readKb, int resultKb) {
        this.readKb = readKb;
        this.resultKb = resultKb;
    }

    /** For a buddy, which evaluates such a query anyway. */
    double toSend() {
        return transfer(resultKb);
    }

    double toServe() {
        return readKb / DISK_KB_A_SECOND + toSend();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static double transfer(double kilobytes) {
        return CONNECTION_SECONDS + MESSAGE_SECONDS + kilobytes / REMOTE_KB_A_SECOND;
    }
}
