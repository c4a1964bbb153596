package org.ontobus.manet.routing;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What a source floods to find who wants its events.
 *
 * @param round counts the source's queries
 * @param hops how many relays it has passed
 * @param first the sequence number of the first of the recent events
 * @param recent the digests of its latest events, by which a member can tell that it has missed one
 */
public record JoinQuery(int origin, int round, int hops, Advert advert, int first, List<Digest> recent) {
    static final int MAX_RECENT = 240;

    JoinQuery relayed() {
        return new JoinQuery(origin, round, hops + 1, advert, first, recent);
    }

    Packer frame() {
        Packer out = Frame.JOIN_QUERY.begin().i32(origin).number(round).u8(hops);
        advert.write(out);
        out.number(first);
        for (int from = 0, to = 0; from < recent.size(); from = to) {
            int head = recent.get(from).head();
            while (to < recent.size() && recent.get(to).head() == head) {
                to++;
            }
            out.u16(head).u8(to - from);
            recent.subList(from, to).forEach(digest -> digest.writeBuckets(out));
        }
        return out;
    }

    static JoinQuery read(Unpacker in) {
        int origin = in.i32();
        int round = in.upTo(Integer.MAX_VALUE);
        int hops = in.upTo(Multicast.MAX_HOPS);
        Advert advert = Advert.read(in);
        int first = in.upTo(Integer.MAX_VALUE - MAX_RECENT);
        List<Digest> recent = new ArrayList<>();
        while (in.remaining() > 0) {
            int head = in.u16();
            for (int run = in.u8(); run > 0; run--) {
                recent.add(Digest.read(head, in));
            }
            if (recent.size() > MAX_RECENT) {
                throw new Garbage("a query tells of too many events");
            }
        }
        return new JoinQuery(origin, round, hops, advert, first, recent);
    }
}
