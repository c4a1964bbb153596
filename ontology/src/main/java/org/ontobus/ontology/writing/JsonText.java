package org.ontobus.ontology.writing;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.ontology.syntax.Escapes;

/**
 * The characters of one JSON document. Unlike a {@code StringBuilder}, it looks for what needs escaping in an array, never
 * recodes what it holds, and keeps its room from one document to the next. A thread's room grows only as its documents need.
 */
final class JsonText {
    private static final int MOST_ROOM = 1 << 15;
    private static final int PIECE_CHARS = 512;
    private static final ThreadLocal<char[]> ROOM = ThreadLocal.withInitial(() -> new char[3 * PIECE_CHARS]);

    /** What is written, and after {@link #room} the piece of a text that is being escaped. */
    private final char[] chars = ROOM.get();

    private final int room = chars.length - PIECE_CHARS;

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
        if (json.length() > room) {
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
            text.getChars(start, start + count, chars, room);
            int from = 0;
            for (int i = 0; i < count; i++) {
                String escape = Escapes.isAlwaysPlain(chars[room + i]) ? null : Escapes.of(text, start + i);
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
        if (earlier.isEmpty() && head.length() <= room - length) {
            System.arraycopy(chars, 0, chars, head.length(), length);
            head.getChars(0, head.length(), chars, 0);
            return new String(chars, 0, head.length() + length);
        }
        if (room < MOST_ROOM) {
            ROOM.set(new char[2 * room + PIECE_CHARS]);
        }
        earlier.add(0, head);
        earlier.add(new String(chars, 0, length));
        return String.join("", earlier);
    }

    private JsonText addPiece(int from, int to) {
        makeRoom(to - from);
        System.arraycopy(chars, room + from, chars, length, to - from);
        length += to - from;
        return this;
    }

    private void makeRoom(int more) {
        if (more > room - length) {
            earlier.add(new String(chars, 0, length));
            length = 0;
        }
    }
}
