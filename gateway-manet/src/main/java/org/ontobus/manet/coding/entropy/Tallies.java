package org.ontobus.manet.coding.entropy;

/** For each context of the {@link TextModel}, the odds of a 1 and how often it was met. A bounded map of ints. */
final class Tallies {
    /** When it holds this many, further contexts are not remembered. */
    private static final int MOST = 3 << 16;

    private long[] slots = new long[1 << 9];
    private int size;

    /** The tally, or 0. */
    int get(int context) {
        return (int) slots[find(context)];
    }

    void put(int context, int tally) {
        int at = find(context);
        if (slots[at] == 0) {
            if (size == MOST) {
                return;
            }
            size++;
        }
        slots[at] = (long) context << 32 | tally;
        if (size > slots.length / 4 * 3) {
            long[] before = slots;
            slots = new long[2 * before.length];
            for (long slot : before) {
                if (slot != 0) {
                    slots[find((int) (slot >> 32))] = slot;
                }
            }
        }
    }

    private int find(int context) {
        int at = context & (slots.length - 1);
        while (slots[at] != 0 && (int) (slots[at] >> 32) != context) {
            at = (at + 1) & (slots.length - 1);
        }
        return at;
    }
}
