package org.ontobus.manet.routing;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.summary.Summary;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What a node tells the neighbour from which it had a source's query.
 *
 * @param to that neighbour
 * @param wanted what it, and all who replied to it, want of that source
 * @param missed the sequence numbers of events that they want and did not get, in order
 */
record JoinReply(int origin, int to, Summary wanted, List<Integer> missed) {
    Packer frame() {
        Packer out = Frame.JOIN_REPLY.begin().i32(origin).i32(to);
        wanted.write(out);
        int last = 0;
        for (int sequence : missed) {
            out.number(sequence - last);
            last = sequence;
        }
        return out;
    }

    static JoinReply read(Unpacker in) {
        JoinReply reply = new JoinReply(in.i32(), in.i32(), Summary.read(in), new ArrayList<>());
        for (int last = 0; in.remaining() > 0 && reply.missed.size() < JoinQuery.MAX_RECENT; reply.missed.add(last)) {
            last += in.upTo(Integer.MAX_VALUE - last);
        }
        return reply;
    }
}
