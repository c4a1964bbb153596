package org.ontobus.manet.routing;

import java.util.HashSet;
import java.util.Set;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.wire.Packer;

/**
 * One node's part in flooding one frame. In a crowd it stays silent, as others have said it. Where neighbours are few, and
 * so each loss cuts somebody off, it says it again until it has heard a second one say it.
 */
public final class Echo {
    private static final int CROWD = 3;
    private static final int EARLY_MS = 10;

    private static final int TRIES = 3;
    private static final int SPREAD_MS = 40;

    private final Host host;
    private final Link link;
    private final Packer frame;
    private final boolean exploring;
    private final Set<Integer> heard = new HashSet<>();
    private int tries;

    /** With {@code exploring}, it takes it that there are neighbours of which it has not heard yet. */
    public Echo(Host host, Link link, Packer frame, boolean exploring) {
        this.host = host;
        this.link = link;
        this.frame = frame;
        this.exploring = exploring;
    }

    public Echo start() {
        host.jittered(EARLY_MS, SPREAD_MS, this::send);
        return this;
    }

    /** Before the neighbours that {@link #start}, so that those further on hear this node first. */
    Echo startEarly() {
        host.jittered(0, EARLY_MS, this::send);
        return this;
    }

    public void heardFrom(int neighbour) {
        if (heard.size() < CROWD) {
            heard.add(neighbour);
        }
    }

    private void send() {
        boolean leadsOn = !link.isCrowded() && (exploring || link.neighbours().size() > 1);
        int expected = leadsOn ? 2 : 1;
        if (heard.size() < (tries == 0 ? CROWD : expected)) {
            link.broadcast(frame, Urgency.CONTROL);
            if (++tries < TRIES && !link.neighbours().isEmpty()) {
                long airMs = link.settings().millisFor(3L * frame.size());
                host.jittered(2 * SPREAD_MS + airMs, SPREAD_MS, this::send);
            }
        }
    }
}
