package org.ontobus.manet.link;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.wire.Packer;

/** The kinds of frame, each by its first byte. A code is never given another meaning. */
public enum Frame {
    /** A frame for one neighbour, which confirms it. */
    DIRECTED(1),
    FRAGMENT(2),
    CONFIRMATION(3),
    /** The fragments that a neighbour lacks. */
    MISSING(4),
    /** Says that its sender carries durable events, or has some to hand over. */
    BEACON(6),
    /** Says only that its sender is there, to a unicast neighbour that does not name it. */
    GREETING(7),
    JOIN_QUERY(8),
    JOIN_REPLY(9),
    DATA(10),
    /** A message to one node, which may be several hops away. */
    POST(11),
    /** An aggregate query, at the start of each epoch. */
    AGGREGATE_CALL(12),
    /** Partial aggregates, or their receipt. */
    AGGREGATE_REPORT(13);

    private static final List<Frame> ALL = List.of(values());

    /** The name under which a node counts the bytes that it sends for such frames. */
    public final String counter =
            "sent.bytes." + name().toLowerCase(Locale.ROOT).replace('_', '-');

    private final int code;

    Frame(int code) {
        this.code = code;
    }

    /** A frame of this kind, for the rest to be written to. */
    public Packer begin() {
        return new Packer().u8(code);
    }

    /** Null for a kind of a later release, which is passed over. */
    static @Nullable Frame of(int code) {
        for (Frame kind : ALL) {
            if (kind.code == code) {
                return kind;
            }
        }
        return null;
    }
}
