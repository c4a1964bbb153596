package org.ontobus.manet.custody;

import java.util.List;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** The durable interests of one named node. Of two with one name, the higher version holds, until its lease ends. */
public final class Registration {
    static final int MAX_BYTES = 16 << 10;

    final long version;
    final long untilMs;
    final List<Want> wants;
    final int size;
    private final String name;
    private final boolean gateway;

    /** As a {@link Letter} has them. */
    long position;

    int toldBy;

    Registration(String name, long version, long untilMs, boolean gateway, List<Want> wants) {
        this.name = name;
        this.version = version;
        this.untilMs = untilMs;
        this.gateway = gateway;
        this.wants = List.copyOf(wants);
        size = name.length() + 16 + sizeOf(wants);
    }

    public String name() {
        return name;
    }

    /** Whether they are the interests of a grid. */
    public boolean gateway() {
        return gateway;
    }

    /** An interest with an empty type stands for every event. */
    public List<Interest> interests() {
        return wants.stream().map(Want::interest).toList();
    }

    static int sizeOf(List<Want> wants) {
        return new Packer().list(wants, Want::write).size();
    }

    void write(Packer out) {
        out.text(name).number(version).number(untilMs).u8(gateway ? 1 : 0).list(wants, Want::write);
    }

    static Registration read(Unpacker in) {
        Registration read =
                new Registration(in.text(), in.number(), in.number(), in.u8() == 1, in.list(MAX_BYTES, Want::read));
        if (read.name.isEmpty() || sizeOf(read.wants) > MAX_BYTES) {
            throw new Garbage("a registration has no name, or is too large");
        }
        return read;
    }
}
