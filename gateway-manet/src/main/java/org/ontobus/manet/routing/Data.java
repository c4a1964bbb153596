package org.ontobus.manet.routing;

import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * An event on its way. Relays look at all but the payload.
 *
 * @param sequence counts the origin's events
 * @param hops how many relays it has passed
 * @param durable whether its publisher keeps it until it is acknowledged
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record Data(int origin, int sequence, int hops, boolean durable, Digest digest, byte[] payload) {
    /** Shares a byte with the hops. */
    private static final int DURABLE = 0x20;
    /** What fits in a frame beside the longest header. */
    public static final int MAX_PAYLOAD_BYTES = Link.MAX_FRAME_BYTES - 1024;

    Data relayed() {
        return new Data(origin, sequence, hops + 1, durable, digest, payload);
    }

    Packer frame() {
        Packer out = Frame.DATA.begin().i32(origin).number(sequence).u8(hops | (durable ? DURABLE : 0));
        digest.write(out);
        return out.raw(payload);
    }

    static Data read(Unpacker in) {
        int origin = in.i32();
        int sequence = in.upTo(Integer.MAX_VALUE);
        int bits = in.upTo(DURABLE | Multicast.MAX_HOPS);
        return new Data(origin, sequence, bits & ~DURABLE, (bits & DURABLE) != 0, Digest.read(in.u16(), in), in.rest());
    }
}
