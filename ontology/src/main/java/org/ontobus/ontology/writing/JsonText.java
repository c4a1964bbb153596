package org.ontobus.ontology.writing;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.ontology.syntax.Escapes;

/**
 * The characters of one JSON document. Unlike a {@code StringBuilder}, it looks for what needs escaping in an array, never
 * recodes what it holds, and keeps its room from one document to the next.
 */
final class JsonText {
    private static final int ROOM_CHARS = 1 << 15;
    private static final int PIECE_CHARS = 1024;
    private static final ThreadLocal<char[]> ROOM = ThreadLocal.withInitial(() -> new char[ROOM_CHARS + PIECE_CHARS]);

    /** What is written, and after {@link #ROOM_CHARS} the piece of a text that is being escaped. */
    private final char[] chars = ROOM.get();

    /** What came before and has outgrown the room, as strings, which mostly need half the memory. */
    private final List<String> earlier = new ArrayList<>();

    private int length;

    /** A thread may have only one at a time. */
    JsonText() {}

    JsonText add(char c) {
        makeRoom(1);
        chars[length++] = c;
        return this;
    }

    JsonText add(String json) {
        makeRoom(json.length());
        if (json.length() > ROOM_CHARS) {
            earlier.add(json);
        } else {
            json.getChars(0, json.length(), chars, length);
            length += json.length();
        }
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
            text.getChars(start, start + count, chars, ROOM_CHARS);
            int from = 0;
            for (int i = 0; i < count; i++) {
                String escape = Escapes.isAlwaysPlain(chars[ROOM_CHARS + i]) ? null : Escapes.of(text, start + i);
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
        if (earlier.isEmpty() && head.length() <= ROOM_CHARS - length) {
            System.arraycopy(chars, 0, chars, head.length(), length);
            head.getChars(0, head.length(), chars, 0);
            return new String(chars, 0, head.length() + length);
        }
        earlier.add(0, head);
        earlier.add(new String(chars, 0, length));
        return String.join("", earlier);
    }

    private JsonText addPiece(int from, int to) {
        makeRoom(to - from);
        System.arraycopy(chars, ROOM_CHARS + from, chars, length, to - from);
        length += to - from;
        return this;
    }

    private void makeRoom(int more) {
        if (more > ROOM_CHARS - length) {
            earlier.add(new String(chars, 0, length));
            length = 0;
        }
    }
}
