package org.ontobus.ontology.regex;

import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.work.Budget;

/** Which forks have been reached at which positions of a text: a bit for each pair, in pages that are made on demand. */
final class Attempts {
    private static final int PAGE_BITS = 1 << 15;

    private final int forks;
    private final int pageWords;
    private final long[] @Nullable [] pages;
    private final Budget budget;

    Attempts(int forks, int length, Budget budget) {
        long bits = forks * (length + 1L);
        budget.spend(Budget.OBJECT + bits / PAGE_BITS);
        this.forks = forks;
        this.pageWords = (int) Math.min(bits + Long.SIZE, PAGE_BITS) / Long.SIZE;
        this.pages = new long[Math.toIntExact(bits / PAGE_BITS + 1)][];
        this.budget = budget;
    }

    /** False if it was there already. */
    boolean add(int fork, int position) {
        long bit = (long) position * forks + fork;
        long[] page = page(bit);
        int word = (int) (bit % PAGE_BITS) / Long.SIZE;
        long before = page[word];
        page[word] |= 1L << bit;
        return page[word] != before;
    }

    void forget(int position) {
        budget.spend(forks);
        for (long bit = (long) position * forks; bit < (position + 1L) * forks; bit++) {
            page(bit)[(int) (bit % PAGE_BITS) / Long.SIZE] &= ~(1L << bit);
        }
    }

    private long[] page(long bit) {
        int number = (int) (bit / PAGE_BITS);
        long[] page = pages[number];
        if (page == null) {
            budget.spend(2L * pageWords);
            page = new long[pageWords];
            pages[number] = page;
        }
        return page;
    }
}
