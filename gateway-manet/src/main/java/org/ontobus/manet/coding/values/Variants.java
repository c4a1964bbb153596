package org.ontobus.manet.coding.values;

import org.ontobus.manet.coding.entropy.Tape;

/** A long text that differs only in its middle from one that its place had lately, as the IRIs of a long list do. */
final class Variants implements Spelling {
    private static final int LEAST_SHARED = 24;

    /** How much a text shares with the recent one of that age, at its start and at its end. */
    private record Overlap(int age, int head, int tail) {}

    private final Tape tape;
    private final Texts texts;

    Variants(Tape tape, Texts texts) {
        this.tape = tape;
        this.texts = texts;
    }

    /** The text model finds what texts share by itself, but has room for only so many. */
    @Override
    public boolean fits(String text, Habits habits) {
        if (!texts.isBusy()) {
            return false;
        }
        Overlap best = best(text, habits);
        return best.head + best.tail >= LEAST_SHARED;
    }

    @Override
    public String code(String text, Habits habits) {
        Overlap known = best(text, habits);
        String base = habits.recall(tape, known.age);
        int tail = habits.kept.upTo(tape, base.length(), known.tail);
        int head = base.length()
                - tail
                - habits.replaced.upTo(tape, base.length() - tail, base.length() - tail - known.head);
        return base.substring(0, head)
                + texts.code(text.substring(known.head, text.length() - known.tail), habits)
                + base.substring(base.length() - tail);
    }

    private static Overlap best(String text, Habits habits) {
        Overlap best = new Overlap(0, 0, 0);
        for (int age = 0; age < habits.recent.size(); age++) {
            String base = habits.recent.get(age);
            int most = Math.min(base.length(), text.length());
            int head = 0;
            while (head < most && base.charAt(head) == text.charAt(head)) {
                head++;
            }
            int tail = 0;
            while (head + tail < most
                    && base.charAt(base.length() - 1 - tail) == text.charAt(text.length() - 1 - tail)) {
                tail++;
            }
            best = head + tail > best.head + best.tail ? new Overlap(age, head, tail) : best;
        }
        return best;
    }
}
