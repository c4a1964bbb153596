package org.ontobus.manet.link;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** Joins the fragments that neighbours send, and asks for those that do not come. */
final class Assemblies {
    private static final int ASKS = 8;

    /** All the waits of one who asks in vain, in units of {@link LinkSettings#patienceMs}. */
    static final int PATIENCE_IN_ALL = (ASKS + 1) * (ASKS + 2) / 2;

    private static final int MAX_PIECES = 8192;
    private static final int MAX_OPEN = 64;
    private static final int MAX_OPEN_BYTES = 4 << 20;

    private final Host host;
    private final LinkSettings settings;
    private final Sender sender;
    private final Predicate<byte[]> awaited;
    private final Map<Label, Assembly> open = new LinkedHashMap<>();
    private int openBytes;

    /** A frame, by its sender and that one's number for it. */
    record Label(int neighbour, int number) {}

    private static final class Assembly {
        final Label label;
        final boolean directed;
        final byte[][] pieces;
        final BitSet lacking = new BitSet();
        int bytes;
        int asks;
        long heardMs;

        Assembly(Label label, boolean directed, int count) {
            this.label = label;
            this.directed = directed;
            this.pieces = new byte[count][];
            lacking.set(0, count);
        }
    }

    /** {@code awaited} tells by the beginning of a frame for everyone whether this node has a use for the rest. */
    Assemblies(Host host, LinkSettings settings, Sender sender, Predicate<byte[]> awaited) {
        this.host = host;
        this.settings = settings;
        this.sender = sender;
        this.awaited = awaited;
    }

    /** Takes what follows a fragment's label, and gives the whole frame once it is there. */
    byte @Nullable [] add(Label label, boolean directed, Unpacker fragment) {
        int at = fragment.upTo(MAX_PIECES);
        int count = fragment.upTo(MAX_PIECES);
        byte[] piece = fragment.rest();
        Assembly assembly = open.get(label);
        if (at >= count || piece.length == 0 || (assembly != null && assembly.pieces.length != count)) {
            throw new Garbage("a fragment is no part of its frame");
        }
        assembly = assembly != null ? assembly : begin(label, directed, count);
        assembly.heardMs = host.now();
        if (assembly.lacking.get(at)) {
            assembly.lacking.clear(at);
            assembly.pieces[at] = piece;
            assembly.bytes += piece.length;
            assembly.asks = 0;
            openBytes += piece.length;
        }
        if (assembly.bytes > Link.MAX_FRAME_BYTES) {
            close(assembly);
            throw new Garbage("a frame is too large");
        } else if (assembly.lacking.isEmpty()) {
            close(assembly);
            Packer frame = new Packer();
            Stream.of(assembly.pieces).forEach(frame::raw);
            return frame.toBytes();
        } else if (directed && at == count - 1) {
            ask(assembly);
        }
        while (open.size() > MAX_OPEN || openBytes > MAX_OPEN_BYTES) {
            giveUp(open.values().iterator().next());
        }
        return null;
    }

    private Assembly begin(Label label, boolean directed, int count) {
        Assembly assembly = new Assembly(label, directed, count);
        open.put(label, assembly);
        watch(assembly, settings.patienceMs());
        return assembly;
    }

    private void watch(Assembly assembly, long delayMs) {
        // The task holds the label alone, so that a frame that was given up is not kept in memory.
        Label label = assembly.label;
        host.jittered(delayMs, 20, () -> check(label));
    }

    private void check(Label label) {
        Assembly assembly = open.get(label);
        if (assembly == null) {
            return;
        }
        long leftMs = assembly.heardMs + settings.patienceMs() - host.now();
        if (leftMs > 0) {
            watch(assembly, leftMs);
        } else if (assembly.asks++ >= ASKS) {
            giveUp(assembly);
        } else {
            ask(assembly);
            watch(assembly, settings.patienceMs() * assembly.asks);
        }
    }

    private void ask(Assembly assembly) {
        if (!isWanted(assembly)) {
            return;
        }
        int first = assembly.lacking.nextSetBit(0);
        // Only the first fragment tells whether the others are worth asking for.
        int most = first == 0 && !assembly.directed ? 1 : 8 * (sender.room() - 16);
        byte[] request = Frame.MISSING
                .begin()
                .i32(assembly.label.neighbour)
                .number(assembly.label.number)
                .number(first)
                .raw(assembly.lacking.get(first, first + most).toByteArray())
                .toBytes();
        sender.send(Link.EVERYONE, request, Urgency.ANSWER, () -> {});
    }

    /** Reads what follows the label of a request. */
    static BitSet lacking(Unpacker request) {
        int first = request.upTo(MAX_PIECES);
        BitSet pieces = new BitSet();
        BitSet.valueOf(request.rest()).stream().forEach(offset -> pieces.set(first + offset));
        return pieces;
    }

    private boolean isWanted(Assembly assembly) {
        return assembly.directed || assembly.lacking.get(0) || awaited.test(assembly.pieces[0]);
    }

    private void giveUp(Assembly assembly) {
        close(assembly);
        if (isWanted(assembly)) {
            host.counters().drop("incomplete");
        }
    }

    private void close(Assembly assembly) {
        open.remove(assembly.label);
        openBytes -= assembly.bytes;
    }
}
