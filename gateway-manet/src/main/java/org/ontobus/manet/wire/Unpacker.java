package org.ontobus.manet.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Reads what a {@link Packer} wrote. It throws {@link Garbage} sooner than allocate more than the bytes can hold. */
public final class Unpacker {
    private final byte[] bytes;
    private int at;

    public Unpacker(byte[] bytes) {
        this.bytes = bytes;
    }

    public int u8() {
        need(1);
        return bytes[at++] & 0xff;
    }

    public int u16() {
        return u8() << 8 | u8();
    }

    public int i32() {
        return u16() << 16 | u16();
    }

    public long i64() {
        return (long) i32() << 32 | Integer.toUnsignedLong(i32());
    }

    public long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new Garbage("a number has no end");
    }

    /** A number from 0 to {@code most}. */
    public int upTo(int most) {
        long value = number();
        if (value < 0 || value > most) {
            throw new Garbage("a number is " + Long.toUnsignedString(value) + ", but can be " + most + " at most");
        }
        return (int) value;
    }

    public long signed() {
        long value = number();
        return (value >>> 1) ^ -(value & 1);
    }

    public byte[] raw(int length) {
        need(length);
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    public byte[] rest() {
        return raw(remaining());
    }

    public byte[] bytes() {
        return raw(upTo(remaining()));
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public <T> List<T> list(int most, Function<Unpacker, T> read) {
        List<T> items = new ArrayList<>();
        for (int left = upTo(most); left > 0; left--) {
            items.add(read.apply(this));
        }
        return items;
    }

    public int remaining() {
        return bytes.length - at;
    }

    private void need(int length) {
        if (length < 0 || length > remaining()) {
            throw new Garbage("it ends too soon");
        }
    }
}
