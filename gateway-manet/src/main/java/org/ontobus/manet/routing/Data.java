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
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record Data(int origin, int sequence, int hops, Digest digest, byte[] payload) {
    /** What fits in a frame beside the longest header. */
    public static final int MAX_PAYLOAD_BYTES = Link.MAX_FRAME_BYTES - 1024;

    Data relayed() {
        return new Data(origin, sequence, hops + 1, digest, payload);
    }

    Packer frame() {
        Packer out = Frame.DATA.begin().i32(origin).number(sequence).u8(hops);
        digest.write(out);
        return out.raw(payload);
    }

    static Data read(Unpacker in) {
        return new Data(
                in.i32(),
                in.upTo(Integer.MAX_VALUE),
                in.upTo(Multicast.MAX_HOPS),
                Digest.read(in.u16(), in),
                in.rest());
    }
}
