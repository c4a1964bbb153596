package org.ontobus.broker.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The parts of this package's stored formats. Texts, bytes and lists each come after their length, in four bytes. */
public final class Wire {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream(512);
    private final ByteBuffer scratch = ByteBuffer.allocate(Long.BYTES);

    public Wire number(long value) {
        out.write(scratch.putLong(0, value).array(), 0, Long.BYTES);
        return this;
    }

    public Wire count(int value) {
        out.write(scratch.putInt(0, value).array(), 0, Integer.BYTES);
        return this;
    }

    public Wire small(int value) {
        out.write(value);
        return this;
    }

    public Wire node(UUID id) {
        return number(id.getMostSignificantBits()).number(id.getLeastSignificantBits());
    }

    public Wire bytes(byte[] value) {
        count(value.length).out.writeBytes(value);
        return this;
    }

    public Wire text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public <T> Wire list(Collection<T> values, BiConsumer<Wire, T> writer) {
        count(values.size());
        values.forEach(value -> writer.accept(this, value));
        return this;
    }

    public byte[] done() {
        return out.toByteArray();
    }

    public static UUID node(ByteBuffer in) {
        return new UUID(in.getLong(), in.getLong());
    }

    public static byte[] bytes(ByteBuffer in) {
        byte[] value = new byte[in.getInt()];
        in.get(value);
        return value;
    }

    public static String text(ByteBuffer in) {
        return new String(bytes(in), UTF_8);
    }

    public static <T> List<T> list(ByteBuffer in, Function<ByteBuffer, T> reader) {
        List<T> values = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            values.add(reader.apply(in));
        }
        return List.copyOf(values);
    }
}
