package org.ontobus.manet.routing;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Link;

/** Which events of each origin a node has had. It forgets an origin only when none of its frames can be left anywhere. */
final class Seen {
    /** A frame is kept by its source, and on each hop may be kept for repairs and then wait for the radio. */
    static final long FRAME_LIFE_MS = Recent.KEPT_MS + (Multicast.MAX_HOPS + 1) * (Spares.KEPT_MS + Link.LIFE_MS);

    private static final int WINDOW = 1024;
    private static final int MAX_ORIGINS = 16_384;

    private final Counters counters;
    private final Lapsing<Integer, Window> windows;

    private static final class Window {
        final BitSet had = new BitSet(WINDOW);
        int latest = -1;
    }

    Seen(Host host) {
        counters = host.counters();
        windows = new Lapsing<>(host.agenda(), FRAME_LIFE_MS + 60_000, MAX_ORIGINS);
    }

    /** True also for one that is too far behind to tell. */
    boolean has(int origin, int sequence) {
        Window window = windows.get(origin);
        return window != null
                && sequence <= window.latest
                && (window.latest - sequence >= WINDOW || window.had.get(sequence % WINDOW));
    }

    /** Notes it, and says whether it is certainly new. */
    boolean add(int origin, int sequence) {
        Window window = windows.get(origin);
        if (window == null && windows.isFull()) {
            counters.drop("too-many-sources");
            return false;
        } else if (has(origin, sequence)) {
            counters.count(
                    requireNonNull(window).latest - sequence >= WINDOW ? "dropped.overtaken" : "heard.duplicates");
            return false;
        }
        window = window == null ? new Window() : window;
        for (int passed = sequence; passed > window.latest && sequence - passed < WINDOW; passed--) {
            window.had.clear(passed % WINDOW);
        }
        window.latest = Math.max(window.latest, sequence);
        window.had.set(sequence % WINDOW);
        windows.put(origin, window);
        return true;
    }
}
