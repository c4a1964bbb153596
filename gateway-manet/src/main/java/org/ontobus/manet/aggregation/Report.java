package org.ontobus.manet.aggregation;

import java.util.List;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * The head of a frame that goes up the tree, or confirms such frames.
 *
 * @param epoch the one that it is about
 * @param depth how far its sender is from the asker
 */
record Report(Call.Tag tag, int epoch, int depth, Kind kind) {
    private static final List<Kind> KINDS = List.of(Kind.values());

    /** The position is the code on the air. */
    enum Kind {
        /** Partials, broadcast for a parent that it names. */
        OFFER,
        /** Partials, in a frame that the link confirms. */
        DELIVERY,
        /** The children whose offers a parent has. */
        RECEIPT
    }

    Packer begin() {
        return tag.begin(Frame.AGGREGATE_REPORT).number(epoch).u8(depth).u8(KINDS.indexOf(kind));
    }

    static Report read(Unpacker in) {
        return new Report(
                Call.Tag.read(in),
                in.upTo(Integer.MAX_VALUE - 1),
                in.upTo(Multicast.MAX_HOPS + 1),
                KINDS.get(in.upTo(KINDS.size() - 1)));
    }
}
