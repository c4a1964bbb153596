package org.ontobus.broker.artemis.delivering;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.sharing.Part;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;

/**
 * One thing that an event takes over a link: a delivery in one format, what some rules want of it, or a letter. All pieces of an event
 * that take one link cross it in one message, whose body is a stored format:
 *
 * <pre>
 * body   format:1  count:4  piece...
 * piece  kind:1  [mark:16]  count:4  node...  length:4  bytes
 * node   id:16  count:4  key:8...
 * </pre>
 *
 * The kind has bit 1 for the rules, bit 2 if a mark follows, and bit 3 for a letter.
 *
 * @param mark by which {@link SecondCopies} knows it, if the event is a mesh's
 * @param to the keys of the subscriptions, by node; only a delivery has any
 * @param bytes the delivery as {@link Outgoing#packed} writes it, a {@link Letter}, or the body of a message in the {@code Inbox}
 */
@SuppressWarnings("ArrayRecordComponent")
record Piece(
        Kind kind,
        Map<UUID, List<Long>> to,
        byte[] bytes,
        @Nullable String mark) {
    private static final byte FORMAT = 1;
    private static final int MARK_BYTES = 16;

    enum Kind {
        DELIVERY(0),
        RULES(1),
        LETTER(4);

        private static final int MARKED = 2;

        private final int bits;

        Kind(int bits) {
            this.bits = bits;
        }

        private static Kind of(int bits) {
            for (Kind kind : values()) {
                if (kind.bits == (bits & ~MARKED)) {
                    return kind;
                }
            }
            throw new RefusedException(Versions.later("an event on a link", "kind " + bits, "kinds 0 to 6"));
        }
    }

    static int size(List<Piece> pieces) {
        int size = 5;
        for (Piece piece : pieces) {
            size += 9 + piece.bytes.length + (piece.mark == null ? 0 : MARK_BYTES);
            for (List<Long> keys : piece.to.values()) {
                size += 20 + Long.BYTES * keys.size();
            }
        }
        return size;
    }

    static void write(List<Piece> pieces, ActiveMQBuffer out) {
        out.writeByte(FORMAT);
        out.writeInt(pieces.size());
        for (Piece piece : pieces) {
            out.writeByte((byte) (piece.kind.bits | (piece.mark == null ? 0 : Kind.MARKED)));
            if (piece.mark != null) {
                out.writeBytes(HexFormat.of().parseHex(piece.mark));
            }
            out.writeInt(piece.to.size());
            piece.to.forEach((node, keys) -> {
                out.writeLong(node.getMostSignificantBits());
                out.writeLong(node.getLeastSignificantBits());
                out.writeInt(keys.size());
                keys.forEach(out::writeLong);
            });
            out.writeInt(piece.bytes.length);
            out.writeBytes(piece.bytes);
        }
    }

    static List<Piece> read(byte[] body) {
        ByteBuffer in = ByteBuffer.wrap(body);
        Versions.require("an event on a link", in.get() & 0xff, FORMAT);
        List<Piece> pieces = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            byte kind = in.get();
            String mark = (kind & Kind.MARKED) == 0
                    ? null
                    : HexFormat.of().toHexDigits(in.getLong()) + HexFormat.of().toHexDigits(in.getLong());
            Map<UUID, List<Long>> to = new HashMap<>();
            for (int nodes = in.getInt(); nodes > 0; nodes--) {
                List<Long> keys = new ArrayList<>();
                to.put(new UUID(in.getLong(), in.getLong()), keys);
                for (int count = in.getInt(); count > 0; count--) {
                    keys.add(in.getLong());
                }
            }
            byte[] bytes = new byte[in.getInt()];
            in.get(bytes);
            pieces.add(new Piece(Kind.of(kind), to, bytes, mark));
        }
        return pieces;
    }

    static Piece forPart(Part part, byte[] delivery) {
        return new Piece(Kind.DELIVERY, Map.of(part.node(), List.of(part.key())), delivery, null);
    }
}
