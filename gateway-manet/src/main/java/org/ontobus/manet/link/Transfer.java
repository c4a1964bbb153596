package org.ontobus.manet.link;

import java.util.BitSet;

/** One frame on its way out, in one datagram or in fragments. */
final class Transfer {
    /** The kind, the addressee, and the number, position and count at their longest. */
    private static final int MOST_HEAD_BYTES = 1 + 4 + 5 + 2 + 2;

    final int number;
    final int to;
    final byte[] frame;
    final Urgency urgency;
    final Runnable failed;
    final long bornMs;
    final int pieces;
    final BitSet unsent = new BitSet();
    private final int pieceBytes;

    /** How often it has been sent since the addressee was last heard to want it. */
    int tries;

    /** Rises whenever it is queued, which ends the wait that began when it was last sent. */
    int turn;

    /** {@code room} is the size of the largest body that the radio takes. */
    Transfer(int number, int to, byte[] frame, Urgency urgency, Runnable failed, long bornMs, int room) {
        this.number = number;
        this.to = to;
        this.frame = frame;
        this.urgency = urgency;
        this.failed = failed;
        this.bornMs = bornMs;
        this.pieceBytes = room - MOST_HEAD_BYTES;
        boolean fits = frame.length <= (isDirected() ? pieceBytes : room);
        this.pieces = fits ? 1 : (frame.length + pieceBytes - 1) / pieceBytes;
    }

    boolean isDirected() {
        return to != Link.EVERYONE;
    }

    int unsentBytes() {
        return Math.min(frame.length, unsent.cardinality() * pieceBytes);
    }

    /** The body of its next datagram. */
    byte[] takeNext() {
        int at = unsent.nextSetBit(0);
        unsent.clear(at);
        if (pieces == 1) {
            return isDirected()
                    ? Frame.DIRECTED.begin().i32(to).number(number).raw(frame).toBytes()
                    : frame;
        }
        return Frame.FRAGMENT
                .begin()
                .i32(to)
                .number(number)
                .number(at)
                .number(pieces)
                .raw(frame, at * pieceBytes, Math.min(frame.length, (at + 1) * pieceBytes))
                .toBytes();
    }
}
