package org.ontobus.manet.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;

/** Writes values for an {@link Unpacker}. Fixed widths are big-endian. */
public final class Packer {
    private byte[] buffer = new byte[64];
    private int size;

    public Packer u8(int value) {
        reserve(1);
        buffer[size++] = (byte) value;
        return this;
    }

    public Packer u16(int value) {
        return u8(value >> 8).u8(value);
    }

    public Packer i32(int value) {
        return u16(value >> 16).u16(value);
    }

    public Packer i64(long value) {
        return i32((int) (value >> 32)).i32((int) value);
    }

    /** Seven bits to a byte, the lowest first. The top bit says that more follow. */
    public Packer number(long value) {
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            u8((int) rest | 0x80);
        }
        return u8((int) rest);
    }

    /** A number that stays short when it is negative. */
    public Packer signed(long value) {
        return number((value << 1) ^ (value >> 63));
    }

    /** Bytes with no length before them. */
    public Packer raw(byte[] bytes) {
        return raw(bytes, 0, bytes.length);
    }

    public Packer raw(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, buffer, size, to - from);
        size += to - from;
        return this;
    }

    public Packer bytes(byte[] bytes) {
        return number(bytes.length).raw(bytes);
    }

    public Packer text(String text) {
        return bytes(text.getBytes(UTF_8));
    }

    /** A count, then each item. */
    public <T> Packer list(Collection<T> items, BiConsumer<T, Packer> write) {
        number(items.size());
        items.forEach(item -> write.accept(item, this));
        return this;
    }

    public int size() {
        return size;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer, size);
    }

    private void reserve(int more) {
        if (size + more > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + more));
        }
    }
}
