package org.ontobus.manet.custody;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.HexFormat;
import java.util.function.BiConsumer;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Unpacker;

/** Who this node is, as far as durable events go. */
final class Self {
    private static final String NAME = "custody/name";

    final Host host;
    final String name;
    CustodySettings settings = CustodySettings.DEFAULT;
    boolean gateway;

    /** A node that was given no name makes one up, once. */
    Self(Host host, String given) {
        this.host = host;
        byte[] kept = host.shelf().get(NAME);
        name = !given.isEmpty()
                ? given
                : kept != null ? new String(kept, UTF_8) : HexFormat.of().toHexDigits(host.address());
        if (given.isEmpty() && kept == null) {
            host.shelf().put(NAME, name.getBytes(UTF_8));
        }
    }

    /** The time of day. */
    long millis() {
        return host.clock().millis();
    }

    long beaconMs() {
        return settings.beaconPeriod().toMillis();
    }

    /** Reads each record under the prefix, with the rest of its key. */
    void load(String prefix, BiConsumer<String, Unpacker> read) {
        for (String key : host.shelf().keys(prefix)) {
            try {
                read.accept(
                        key.substring(prefix.length()),
                        new Unpacker(requireNonNull(host.shelf().get(key))));
            } catch (Garbage e) {
                host.counters().drop("damaged-record");
                host.shelf().remove(key);
            }
        }
    }
}
