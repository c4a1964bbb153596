package org.ontobus.manet.custody;

import java.util.Arrays;
import java.util.stream.IntStream;

/** How far another node has been told of the log of letters, and where to go back to for what it has put off. */
final class Bookmark {
    private static final long FIRST_PAUSE_MS = 250;
    private static final long LONGEST_PAUSE_MS = 60_000;

    /** The pause is longer by itself for so many letters, as it costs more to tell of them again. */
    private static final int LETTERS_PER_PAUSE = 200;

    final long[] read =
            IntStream.range(0, Letters.LANES).mapToLong(Letters::startOf).toArray();
    private final long[] back = new long[Letters.LANES];
    private int putOff;
    private long putOffMs;
    private long pauseMs = FIRST_PAUSE_MS;

    Bookmark() {
        Arrays.fill(back, Long.MAX_VALUE);
    }

    /** The letter is to be told of again, at once. */
    void rewind(Letter letter) {
        if (letter.position != 0) {
            int lane = Letters.laneOf(letter.position);
            read[lane] = Math.min(read[lane], letter.position - 1);
        }
    }

    /** The letter is to be told of again, after a pause. */
    void putOff(Letter letter, long nowMs) {
        if (letter.position != 0) {
            int lane = Letters.laneOf(letter.position);
            back[lane] = Math.min(back[lane], letter.position - 1);
            putOffMs = putOff++ == 0 ? nowMs : putOffMs;
        }
    }

    /** There is reason to think that the other is ready now. */
    void hurry() {
        pauseMs = FIRST_PAUSE_MS;
    }

    /** When the pause is over; {@code Long.MAX_VALUE} if nothing is put off. */
    long dueMs() {
        return putOff == 0 ? Long.MAX_VALUE : putOffMs + pauseMs * (1 + putOff / LETTERS_PER_PAUSE);
    }

    void goBack() {
        Arrays.setAll(read, lane -> Math.min(read[lane], back[lane]));
        Arrays.fill(back, Long.MAX_VALUE);
        putOff = 0;
        pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    }
}
