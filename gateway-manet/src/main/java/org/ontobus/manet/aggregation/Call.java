package org.ontobus.manet.aggregation;

import org.ontobus.manet.aggregation.folding.Question;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What an asker floods when an epoch begins. It renews the query, lays out a fresh tree, and calls in the epoch before.
 *
 * @param epoch the one that begins, counted from 0
 * @param depth how far its sender is from the asker
 * @param horizon the depth that takes the first turn; 0 in the call that ends the query
 * @param turnMs how long the nodes of one depth have to report
 */
record Call(Tag tag, int epoch, int depth, int horizon, int turnMs, int epochMs, Question question) {
    /** A query, by its asker and that one's number for it. */
    record Tag(int asker, int number) {
        static Tag read(Unpacker in) {
            return new Tag(in.i32(), in.upTo(Integer.MAX_VALUE));
        }

        Packer begin(Frame kind) {
            return kind.begin().i32(asker).number(number);
        }
    }

    /** Enough for the slowest radio with the largest datagrams. */
    private static final int MAX_TURN_MS = 6_000_000;

    /** Those that follow the last, for reports that had to find another way. */
    private static final int SPARE_TURNS = 3;

    boolean isLast() {
        return horizon == 0;
    }

    /** From the call to the result. */
    long gatheringMs() {
        return (long) (horizon + SPARE_TURNS) * turnMs;
    }

    Packer frameFrom(int ownDepth) {
        return tag.begin(Frame.AGGREGATE_CALL)
                .number(epoch)
                .u8(ownDepth)
                .u8(horizon)
                .number(turnMs)
                .number(epochMs)
                .raw(question.toBytes());
    }

    static Call read(Unpacker in) {
        Call call = new Call(
                Tag.read(in),
                in.upTo(Integer.MAX_VALUE),
                in.upTo(Multicast.MAX_HOPS),
                in.upTo(Multicast.MAX_HOPS + 1),
                in.upTo(MAX_TURN_MS),
                in.upTo((int) Query.LONGEST_EPOCH.toMillis()),
                Question.read(in));
        if (call.epochMs < Query.SHORTEST_EPOCH.toMillis()) {
            throw new Garbage("an epoch is too short");
        }
        return call;
    }
}
