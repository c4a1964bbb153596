package org.ontobus.correlation.coding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;

/** Reads what an {@link Encoder} wrote. Throws a {@link RefusedException} if the bytes end too soon or make no sense. */
public final class Decoder {
    private final byte[] buffer;
    private int position;

    public Decoder(byte[] buffer) {
        this.buffer = buffer;
    }

    /** Reads a format's version, and refuses any but the one that is known. */
    public Decoder version(int known, String what) {
        Versions.require(what, number(), known);
        return this;
    }

    public long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && position < buffer.length; shift += 7) {
            byte next = buffer[position++];
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return (value >>> 1) ^ -(value & 1);
            }
        }
        throw damaged();
    }

    /** How many things follow, of which each takes a byte at least. */
    public int count() {
        long count = number();
        if (count < 0 || count > buffer.length - position) {
            throw damaged();
        }
        return (int) count;
    }

    public boolean atEnd() {
        return position == buffer.length;
    }

    public boolean flag() {
        return number() != 0;
    }

    public <T> T oneOf(List<T> choices) {
        long index = number();
        if (index < 0 || index >= choices.size()) {
            throw damaged();
        }
        return choices.get((int) index);
    }

    public String text() {
        int length = count();
        position += length;
        return new String(buffer, position - length, length, UTF_8);
    }

    public byte[] bytes() {
        int length = count();
        position += length;
        return Arrays.copyOfRange(buffer, position - length, position);
    }

    public Occurrence occurrence() {
        String id = text();
        String source = text();
        long end = number();
        return new Occurrence(id, source, end - number(), end, number(), row());
    }

    private Map<String, Object> row() {
        int size = count();
        Map<String, Object> row = new LinkedHashMap<>(size + size / 3 + 1);
        for (int i = 0; i < size; i++) {
            // A window may hold a million rows, all with the same names.
            row.put(text().intern(), value());
        }
        return row;
    }

    private @Nullable Object value() {
        return switch (oneOf(Encoder.Tag.ALL)) {
            case NULL -> null;
            case TEXT -> text();
            case BOOLEAN -> flag();
            case INTEGER -> number();
            case NUMBER -> Double.longBitsToDouble(Long.reverseBytes(number()));
            case ROW -> row();
            case ARRAY -> array();
        };
    }

    private Object array() {
        Object items = Array.newInstance(oneOf(Encoder.Tag.ALL).type, count());
        for (int i = 0; i < Array.getLength(items); i++) {
            Array.set(items, i, value());
        }
        return items;
    }

    private RefusedException damaged() {
        return new RefusedException(
                Code.UNREADABLE, "what was stored for a rule or a query is damaged at byte " + position);
    }
}
