package org.ontobus.ontology.writing;

import java.util.Arrays;
import org.ontobus.ontology.syntax.Escapes;

/**
 * The characters of one JSON document. Unlike a {@code StringBuilder}, it looks for what needs escaping in an array, never
 * recodes what it holds, and keeps its room from one document to the next.
 */
final class JsonText {
    private static final int FIRST_CHARS = 1024;
    private static final int MOST_KEPT_CHARS = 1 << 16;
    private static final int PIECE_CHARS = 1024;
    private static final ThreadLocal<JsonText> OF_THREAD = ThreadLocal.withInitial(JsonText::new);

    private final char[] piece = new char[PIECE_CHARS];
    private char[] chars = new char[FIRST_CHARS];
    private int length;

    private JsonText() {}

    /** This thread's, emptied. */
    static JsonText begin() {
        JsonText text = OF_THREAD.get();
        text.length = 0;
        return text;
    }

    JsonText add(char c) {
        makeRoom(1);
        chars[length++] = c;
        return this;
    }

    JsonText add(String json) {
        makeRoom(json.length());
        json.getChars(0, json.length(), chars, length);
        length += json.length();
        return this;
    }

    /** As {@link Escapes#quotedName}. */
    JsonText name(String name) {
        return add('"').add(name).add('"');
    }

    /** As {@link Escapes#quoted}. */
    JsonText quoted(String text) {
        add('"');
        for (int start = 0; start < text.length(); start += PIECE_CHARS) {
            int count = Math.min(PIECE_CHARS, text.length() - start);
            text.getChars(start, start + count, piece, 0);
            int from = 0;
            for (int i = 0; i < count; i++) {
                String escape = Escapes.isAlwaysPlain(piece[i]) ? null : Escapes.of(text, start + i);
                if (escape != null) {
                    addPiece(from, i).add(escape);
                    from = i + 1;
                }
            }
            addPiece(from, count);
        }
        return add('"');
    }

    /** All that it holds, behind a beginning that could only be written last. */
    String after(String head) {
        makeRoom(head.length());
        System.arraycopy(chars, 0, chars, head.length(), length);
        head.getChars(0, head.length(), chars, 0);
        String whole = new String(chars, 0, head.length() + length);
        if (chars.length > MOST_KEPT_CHARS) {
            chars = new char[MOST_KEPT_CHARS];
        }
        return whole;
    }

    private JsonText addPiece(int from, int to) {
        makeRoom(to - from);
        System.arraycopy(piece, from, chars, length, to - from);
        length += to - from;
        return this;
    }

    private void makeRoom(int more) {
        if (more > chars.length - length) {
            chars = Arrays.copyOf(chars, Math.max(2 * chars.length, length + more));
        }
    }
}
