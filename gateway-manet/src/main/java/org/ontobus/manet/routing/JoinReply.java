package org.ontobus.manet.routing;

import java.util.List;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.summary.Summary;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What a node tells the neighbour from which it had a source's query.
 *
 * @param wanted what it, and all who replied to it, want of that source
 * @param missed the sequence numbers of events that they want and did not get
 */
record JoinReply(int origin, Summary wanted, List<Integer> missed) {
    Packer frame() {
        Packer out = Frame.JOIN_REPLY.begin().i32(origin);
        wanted.write(out);
        return out.list(missed, (sequence, list) -> list.number(sequence));
    }

    static JoinReply read(Unpacker in) {
        return new JoinReply(
                in.i32(), Summary.read(in), in.list(JoinQuery.MAX_RECENT, list -> list.upTo(Integer.MAX_VALUE)));
    }
}
