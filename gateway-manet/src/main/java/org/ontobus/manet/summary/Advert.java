package org.ontobus.manet.summary;

import java.util.List;
import java.util.stream.Stream;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What a source publishes.
 *
 * @param editions the ontologies that its events are coded against; a gateway names the grid's first
 * @param types a Bloom filter of the tags of their types
 * @param roles what else others should know of it, as bits
 */
public record Advert(List<Integer> editions, int types, int roles) {
    public static final int MAX_EDITIONS = 4;

    /** It joins the mesh to a grid. */
    public static final int GATEWAY = 1;

    /** It has durable events, and asks whoever has to do with such to get in touch. */
    public static final int CALLING = 2;

    public static int bitsOf(int tag) {
        return 1 << (tag & 31) | 1 << (tag >> 5 & 31);
    }

    public boolean mayHave(int tag) {
        return (bitsOf(tag) & ~types) == 0;
    }

    public boolean hasRole(int role) {
        return (roles & role) != 0;
    }

    public void write(Packer out) {
        out.u8(roles << 3 | editions.size()).i32(types);
        editions.forEach(out::i32);
    }

    public static Advert read(Unpacker in) {
        int head = in.u8();
        int types = in.i32();
        return new Advert(Stream.generate(in::i32).limit(head & 7).toList(), types, head >> 3);
    }
}
