package org.ontobus.manet.link;

import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * One hop. A frame for everyone is sent once, and a frame for one neighbour until that one confirms it. Fragments are
 * joined and repaired on each hop, so a loss costs one fragment on one hop, and nodes may differ in their MTU.
 */
public final class Link {
    public static final int MAX_FRAME_BYTES = 1 << 20;

    /** No part of a frame is sent later than this after it was handed over. */
    public static final long LIFE_MS = 120_000;

    static final int EVERYONE = 0;

    private static final long NEIGHBOUR_MS = 10_000;
    private static final int FEW_NEIGHBOURS = 4;

    private final Host host;
    private final LinkSettings settings;
    private final Wrapper wrapper;
    private final Sender sender;
    private final Assemblies assemblies;
    private final Lapsing<Assemblies.Label, Boolean> taken;
    private final Lapsing<Integer, Integer> neighbours;
    private final Map<Frame, Handler> handlers = new EnumMap<>(Frame.class);
    private long heardMs = Long.MIN_VALUE;

    /** Takes the frames of one kind. It throws {@link Garbage} for one that is malformed. */
    public interface Handler {
        /** {@code frame} is past its kind. */
        void heard(int neighbour, Unpacker frame);

        /** Whether a frame for everyone that begins so is worth asking for the rest of. */
        default boolean awaits(Unpacker beginning) {
            return true;
        }
    }

    public Link(Host host, LinkSettings settings) {
        this.host = host;
        this.settings = settings;
        MeshKey key = settings.key();
        wrapper = key == null ? new Checked(host) : new Sealed(host, key);
        sender = new Sender(host, settings, wrapper);
        taken = new Lapsing<>(host.agenda(), LIFE_MS, 8192);
        neighbours = new Lapsing<>(host.agenda(), NEIGHBOUR_MS, 256);
        assemblies = new Assemblies(host, settings, sender, this::awaits);
        handlers.put(Frame.GREETING, (neighbour, frame) -> {});
    }

    public LinkSettings settings() {
        return settings;
    }

    public void on(Frame kind, Handler handler) {
        handlers.put(kind, handler);
    }

    public void broadcast(Packer frame, Urgency urgency) {
        sender.send(EVERYONE, frame.toBytes(), urgency, () -> {});
    }

    /** {@code failed} is run, later, if the neighbour does not confirm it. It may have got it all the same. */
    public void send(int neighbour, Packer frame, Urgency urgency, Runnable failed) {
        sender.send(neighbour, frame.toBytes(), urgency, failed);
    }

    /** How long the radio will take over what is queued. */
    public long backlogMs() {
        return sender.backlogMs();
    }

    /** Those that were heard in the last ten seconds. */
    public List<Integer> neighbours() {
        return neighbours.values();
    }

    /** Whether it has so many neighbours that what one of them misses, it will mostly hear from another. */
    public boolean isCrowded() {
        return neighbours.size() > FEW_NEIGHBOURS;
    }

    public boolean isNeighbour(int address) {
        return neighbours.get(address) != null;
    }

    /** Whether any other node has been heard from this moment on. */
    public boolean heardSince(long momentMs) {
        return heardMs >= momentMs;
    }

    /** Takes whatever came to the radio. */
    public void receive(byte[] datagram) {
        int mark = datagram.length <= Wrapper.HEAD_BYTES ? 0 : datagram[0] & 0xff;
        if (mark != wrapper.mark() || datagram.length <= wrapper.overhead()) {
            host.counters().drop(mismatch(mark));
            return;
        }
        int neighbour = ByteBuffer.wrap(datagram).getInt(1);
        // A socket hears its own broadcasts.
        byte[] body = neighbour == host.address() ? null : wrapper.unwrap(neighbour, datagram);
        if (body == null) {
            return;
        }
        host.counters().count("heard.datagrams");
        heardMs = host.now();
        neighbours.put(neighbour, neighbour);
        try {
            take(neighbour, new Unpacker(body));
        } catch (Garbage e) {
            host.counters().drop("garbage");
        }
    }

    private String mismatch(int mark) {
        if (mark == wrapper.mark() || (mark & 0xF0) != Wrapper.MAGIC) {
            return "garbage";
        }
        return mark == (wrapper.mark() ^ Wrapper.SEALED) ? "wrong-key" : "other-version";
    }

    private void take(int neighbour, Unpacker body) {
        Frame kind = Frame.of(body.u8());
        if (kind != Frame.DIRECTED && kind != Frame.FRAGMENT && kind != Frame.CONFIRMATION && kind != Frame.MISSING) {
            pass(neighbour, kind, body);
            return;
        }
        int to = body.i32();
        int number = body.upTo(Integer.MAX_VALUE);
        if (to != host.address() && to != EVERYONE) {
            return;
        }
        if (kind == Frame.CONFIRMATION) {
            sender.confirmed(neighbour, number);
        } else if (kind == Frame.MISSING) {
            sender.missing(number, Assemblies.lacking(body));
        } else {
            takeNumbered(new Assemblies.Label(neighbour, number), to != EVERYONE, kind == Frame.FRAGMENT, body);
        }
    }

    private void takeNumbered(Assemblies.Label label, boolean directed, boolean fragment, Unpacker body) {
        boolean repeated = taken.get(label) != null;
        byte[] whole = repeated ? null : fragment ? assemblies.add(label, directed, body) : body.rest();
        if (directed && (repeated || whole != null)) {
            broadcast(Frame.CONFIRMATION.begin().i32(label.neighbour()).number(label.number()), Urgency.ANSWER);
        }
        if (whole != null) {
            taken.put(label, true);
            Unpacker frame = new Unpacker(whole);
            pass(label.neighbour(), Frame.of(frame.u8()), frame);
        }
    }

    private void pass(int neighbour, @Nullable Frame kind, Unpacker frame) {
        Handler handler = handlers.get(kind);
        if (handler == null) {
            host.counters().drop("unknown-kind");
        } else {
            handler.heard(neighbour, frame);
        }
    }

    private boolean awaits(byte[] beginning) {
        Unpacker frame = new Unpacker(beginning);
        try {
            Handler handler = handlers.get(Frame.of(frame.u8()));
            return handler != null && handler.awaits(frame);
        } catch (Garbage e) {
            return false;
        }
    }
}
