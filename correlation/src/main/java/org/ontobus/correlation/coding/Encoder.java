package org.ontobus.correlation.coding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Occurrence;

/**
 * Writes values for a {@link Decoder}. A number is a zigzag varint; texts and bytes have their length before them; each
 * value of a row has its {@link Tag}.
 */
public final class Encoder {
    private byte[] buffer = new byte[192];
    private int size;

    /** Stored, by position: add only at the end. */
    enum Tag {
        NULL(Object.class),
        TEXT(String.class),
        BOOLEAN(Boolean.class),
        INTEGER(Long.class),
        NUMBER(Double.class),
        ROW(Map.class),
        ARRAY(Object[].class);

        static final List<Tag> ALL = List.of(values());

        final Class<?> type;

        Tag(Class<?> type) {
            this.type = type;
        }

        static Tag of(Class<?> type) {
            for (Tag tag : ALL) {
                if (tag != NULL && tag.type.isAssignableFrom(type)) {
                    return tag;
                }
            }
            if (type == Object.class) {
                return NULL;
            }
            throw new IllegalArgumentException("a row cannot hold a " + type.getName());
        }
    }

    public Encoder number(long value) {
        reserve(10);
        long rest = (value << 1) ^ (value >> 63);
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            buffer[size++] = (byte) (rest | 0x80);
        }
        buffer[size++] = (byte) rest;
        return this;
    }

    public Encoder flag(boolean value) {
        return number(value ? 1 : 0);
    }

    public Encoder text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public Encoder bytes(byte[] value) {
        number(value.length);
        reserve(value.length);
        System.arraycopy(value, 0, buffer, size, value.length);
        size += value.length;
        return this;
    }

    public Encoder occurrence(Occurrence value) {
        text(value.id()).text(value.source()).number(value.end()).number(value.end() - value.start());
        number(value.inputs()).row(value.row());
        return this;
    }

    public int size() {
        return size;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer, size);
    }

    private void row(Map<?, ?> row) {
        number(row.size());
        row.forEach((name, value) -> text((String) name).value(value));
    }

    private void value(@Nullable Object value) {
        number(value == null ? 0 : Tag.ALL.indexOf(Tag.of(value.getClass())));
        if (value instanceof String text) {
            text(text);
        } else if (value instanceof Long whole) {
            number(whole);
        } else if (value instanceof Double real) {
            // Round numbers end in zeros, which a varint leaves out at the other end.
            number(Long.reverseBytes(Double.doubleToLongBits(real)));
        } else if (value instanceof Boolean truth) {
            flag(truth);
        } else if (value instanceof Map<?, ?> nested) {
            row(nested);
        } else if (value instanceof Object[] items) {
            number(Tag.ALL.indexOf(Tag.of(items.getClass().getComponentType()))).number(items.length);
            for (Object item : items) {
                value(item);
            }
        }
    }

    private void reserve(int more) {
        if (buffer.length - size < more) {
            buffer = Arrays.copyOf(buffer, Math.max(size + more, size + size / 2));
        }
    }
}
