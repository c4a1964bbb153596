package org.ontobus.manet.routing;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;

/** The events that a node has lately heard, wanted or not, so that a neighbour who missed one gets it from nearby. */
final class Spares {
    static final long KEPT_MS = 12_000;

    private static final int MAX_BYTES = 2 << 20;

    /** About what an entry takes beside its payload. */
    private static final int ENTRY_BYTES = 200;

    private final Host host;
    private final Map<Key, Spare> spares = new LinkedHashMap<>();
    private int bytes;

    private record Key(int origin, int sequence) {}

    private record Spare(Data data, long sinceMs) {}

    Spares(Host host) {
        this.host = host;
    }

    /** Each event is added once. */
    void add(Data data) {
        spares.put(new Key(data.origin(), data.sequence()), new Spare(data, host.now()));
        bytes += data.payload().length + ENTRY_BYTES;
        for (Iterator<Spare> oldest = spares.values().iterator(); oldest.hasNext(); oldest.remove()) {
            Spare spare = oldest.next();
            if (bytes <= MAX_BYTES && isFresh(spare)) {
                break;
            }
            bytes -= spare.data.payload().length + ENTRY_BYTES;
        }
    }

    @Nullable
    Data get(int origin, int sequence) {
        Spare spare = spares.get(new Key(origin, sequence));
        return spare != null && isFresh(spare) ? spare.data : null;
    }

    private boolean isFresh(Spare spare) {
        return host.now() - spare.sinceMs < KEPT_MS;
    }
}
