package org.ontobus.broker.lifecycle;

import java.nio.ByteBuffer;

/**
 * An event as a node stores it.
 *
 * @param record its place in the journal; later ones have higher numbers
 * @param body as {@link Kept#pack} gives it, or empty
 */
@SuppressWarnings("ArrayRecordComponent")
public record Entry(long record, Vitals vitals, byte[] body) {
    public static final byte[] NO_BODY = {};

    public byte[] write() {
        return vitals.write(new Wire()).bytes(body).done();
    }

    public static Entry read(long record, ByteBuffer in) {
        return new Entry(record, Vitals.read(in), Wire.bytes(in));
    }

    long weight() {
        return vitals.weight() + body.length;
    }
}
