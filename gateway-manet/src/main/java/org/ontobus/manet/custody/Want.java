package org.ontobus.manet.custody;

import java.util.Set;
import java.util.TreeSet;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * One durable interest, as others are told of it.
 *
 * @param sinceMs when it was first made, by the subscriber's clock
 * @param leads the hashes of the IRIs of those types that can give such an event in the subscriber's own editions
 */
record Want(Interest interest, long sinceMs, Set<Integer> leads) {
    /** Stands in for more interests than a registration has room for. */
    static final Interest EVERYTHING = new Interest("", "");

    void write(Packer out) {
        interest.write(out);
        out.number(sinceMs).list(new TreeSet<>(leads), (lead, list) -> list.i32(lead));
    }

    static Want read(Unpacker in) {
        return new Want(Interest.read(in), in.number(), Set.copyOf(in.list(Registration.MAX_BYTES, Unpacker::i32)));
    }
}
