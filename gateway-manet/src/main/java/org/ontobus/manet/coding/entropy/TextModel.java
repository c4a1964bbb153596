package org.ontobus.manet.coding.entropy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.ontobus.manet.wire.Garbage;

/**
 * Codes the texts of one envelope bit by bit, mixing what several contexts predict. It starts from what the {@link
 * Primer} taught it, so a single word costs less than its letters, and it learns from each text for the next. Deflate
 * gains nothing on a few words, and most values are no more.
 */
public final class TextModel {
    /** The bytes of one envelope that it takes, since it is slow beside Deflate. */
    public static final int CAPACITY = 32 << 10;

    private static final int CONTEXTS = 7;
    private static final int MOST_MET = 30;
    private static final int MOST_MET_IN_PRIMER = 12;
    private static final int LONGEST_MATCH = 15;
    /** For each context, a weight for each degree of experience; then one for each length of a match. */
    private static final int WEIGHTS = 4 * CONTEXTS + LONGEST_MATCH + 1;

    private static final int END = 0xff;
    private static final TextModel PRIMED = primed();

    private final Tallies primer;
    private final Tallies tallies = new Tallies();
    private final int[] weights;
    private final Map<Integer, Integer> followers = new HashMap<>();
    private final int[] hashes = new int[CONTEXTS];
    private final int[] contexts = new int[CONTEXTS];
    private final int[] found = new int[CONTEXTS];
    private final int[] inputs = new int[CONTEXTS + 1];
    private final int[] used = new int[CONTEXTS + 1];

    private byte[] history = new byte[64];
    private int size;
    private int match;
    private int matched;

    public TextModel() {
        this(PRIMED.tallies, PRIMED.weights.clone());
    }

    private TextModel(Tallies primer, int[] weights) {
        this.primer = primer;
        this.weights = weights;
    }

    public boolean hasRoom(int length) {
        return size + length < CAPACITY;
    }

    /** {@code place} tells apart the places of an event, whose texts tend to be like the others there. */
    public byte[] code(Tape tape, int place, byte[] text) {
        int start = size;
        long last = -1;
        int word = 0;
        int all = place;
        int classes = 0;
        while (true) {
            hashes[0] = classes & 0x3f;
            hashes[1] = (int) last & 0xff;
            hashes[2] = (int) last & 0xffff;
            hashes[3] = (int) last & 0xffffff;
            hashes[4] = mix((int) last, (int) (last >> 32) & 0xff);
            hashes[5] = word == 0 ? mix(place, classes & 0x1ff) : word;
            hashes[6] = all;
            int next = symbol(tape, size - start < text.length ? text[size - start] & 0xff : END);
            remember(next);
            if (next == END) {
                return Arrays.copyOfRange(history, start, size - 1);
            }
            last = last << 8 | next;
            word = isLetter(next) ? mix(word, next | 0x20) : 0;
            all = mix(all, next);
            classes = classes << 3 | classOf(next);
        }
    }

    /** Whether the text ends here, and if not its next eight bits. */
    private int symbol(Tape tape, int known) {
        int expected = matched > 0 ? history[match] & 0xff : -1;
        if (bit(tape, 0, expected < 0 ? 0 : expected == END ? 1 : -1, known == END)) {
            return END;
        }
        int node = 1;
        for (int shift = 7; shift >= 0; shift--) {
            boolean agrees = expected >= 0 && expected != END && (expected | 0x100) >> (shift + 1) == node;
            int hint = agrees ? 2 * (expected >> shift & 1) - 1 : 0;
            node = node << 1 | (bit(tape, node, hint, (known >> shift & 1) == 1) ? 1 : 0);
        }
        if ((node & 0xff) == END) {
            throw new Garbage("a text is not UTF-8");
        }
        return node & 0xff;
    }

    private boolean bit(Tape tape, int node, int hint, boolean known) {
        for (int i = 0; i < CONTEXTS; i++) {
            contexts[i] = mix(mix(i + 1, hashes[i]), node);
            int tally = tallies.get(contexts[i]);
            if (tally == 0) {
                tally = primer.get(contexts[i]);
                tally = (tally & ~0xff) | Math.min(tally & 0xff, MOST_MET_IN_PRIMER);
            }
            int met = tally & 0xff;
            found[i] = tally;
            inputs[i] = met == 0 ? 0 : Logistic.stretch(tally >> 12);
            used[i] = 4 * i + (met < 2 ? 0 : met < 4 ? 1 : met < 10 ? 2 : 3);
        }
        inputs[CONTEXTS] = 256 * hint;
        used[CONTEXTS] = 4 * CONTEXTS + Math.min(matched, LONGEST_MATCH);
        long sum = 0;
        for (int i = 0; i <= CONTEXTS; i++) {
            sum += (long) inputs[i] * weights[used[i]];
        }
        int odds = Logistic.squash(sum >> 16);
        boolean bit = tape.flag(odds, Logistic.ONE, known);
        int error = (bit ? Logistic.ONE : 0) - odds;
        for (int i = 0; i <= CONTEXTS; i++) {
            weights[used[i]] += (inputs[i] * error + 512) >> 10;
        }
        for (int i = 0; i < CONTEXTS; i++) {
            int met = found[i] & 0xff;
            int chance = met == 0 ? 0x8000 : found[i] >> 8;
            chance += 2 * ((bit ? 0xffff : 0) - chance) / (2 * met + 3);
            tallies.put(contexts[i], chance << 8 | Math.min(met + 1, MOST_MET));
        }
        return bit;
    }

    /** A match is the place where the last four bytes were seen before, and lasts while it foretells the text. */
    private void remember(int next) {
        if (size == CAPACITY) {
            throw new Garbage("it has too much text");
        } else if (size == history.length) {
            history = Arrays.copyOf(history, 2 * size);
        }
        matched = matched > 0 && history[match] == (byte) next ? matched + 1 : 0;
        match++;
        history[size++] = (byte) next;
        Integer before =
                size < 4 ? null : followers.put(ByteBuffer.wrap(history).getInt(size - 4), size);
        if (matched == 0 && before != null) {
            match = before;
            matched = 1;
        }
    }

    private static int mix(int hash, int value) {
        int mixed = (hash * 0x2545F491 + value + 1) * 0x9E3779B1;
        return mixed ^ (mixed >>> 15);
    }

    private static boolean isLetter(int c) {
        return c >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    }

    private static int classOf(int c) {
        if (isLetter(c)) {
            return c >= 0xc0 ? 1 : c >= 0x80 ? 2 : c >= 'a' ? 3 : 4;
        }
        return c >= '0' && c <= '9' ? 5 : c <= ' ' ? 6 : 7;
    }

    private static TextModel primed() {
        int[] weights = new int[WEIGHTS];
        Arrays.setAll(weights, i -> i < 4 * CONTEXTS ? 1 << 14 : (i - 4 * CONTEXTS + 2) << 13);
        TextModel model = new TextModel(new Tallies(), weights);
        Tape unread = new WritingTape();
        Primer.texts().forEach(text -> model.code(unread, 0, text.getBytes(UTF_8)));
        return model;
    }
}
