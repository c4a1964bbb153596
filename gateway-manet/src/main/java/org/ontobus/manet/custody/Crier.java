package org.ontobus.manet.custody;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Source;
import org.ontobus.manet.summary.Advert;

/**
 * Makes a node that has letters known. Beacons go one hop. A call is one query, which floods the mesh, and so calls come
 * ever more seldom while nothing changes, however many letters wait.
 */
final class Crier {
    /** The longest gaps between calls, in beacon periods: while somebody is sought, and else for subscribers yet unknown. */
    private static final int SEEKING_GAP = 8;

    private static final int IDLE_GAP = 200;

    /** Long enough for the query to have left. */
    private static final long CALL_MS = 400;

    /** Stands among the names for whoever may want a letter that has no addressee. */
    private static final String ANYONE = "";

    private final Self self;
    private final Host host;
    private final Custody.Mesh mesh;
    private final Registry registry;
    private final Letters letters;
    private final Courier courier;
    private Set<String> sought = Set.of();
    private long calledMs = Long.MIN_VALUE / 2;
    private int gap = 1;
    private boolean alone;

    Crier(Self self, Custody.Mesh mesh, Registry registry, Letters letters, Courier courier) {
        this.self = self;
        this.host = self.host;
        this.mesh = mesh;
        this.registry = registry;
        this.letters = letters;
        this.courier = courier;
    }

    boolean isBeaconing() {
        return self.settings.carrying() || !letters.own.underway.isEmpty() || !letters.carried.underway.isEmpty();
    }

    void beacon() {
        host.counters().count("sent.beacons");
        mesh.link().broadcast(Card.of(self, letters).write(Card.HELLO, Frame.BEACON.begin()), Urgency.CONTROL);
    }

    void callIfDue() {
        Set<String> absent = absent(letters.own).collect(Collectors.toCollection(HashSet::new));
        if (!letters.own.waiting.isEmpty() && !registry.knowsAGateway()) {
            absent.add(ANYONE);
        }
        boolean wasAlone = alone;
        alone = !mesh.link().heardSince(Math.min(calledMs, host.now() - SEEKING_GAP * self.beaconMs()));
        if (!sought.containsAll(absent) || (wasAlone && !alone && !absent.isEmpty())) {
            gap = 1;
        }
        sought = absent;
        long periods = (host.now() - calledMs + CALL_MS) / self.beaconMs();
        if (periods < Math.min(gap, SEEKING_GAP)) {
            return;
        }
        if (!sought.isEmpty()
                || absent(letters.carried).findAny().isPresent()
                || !letters.carried.waiting.isEmpty()
                || (letters.own.all.letters > 0 && periods >= gap)) {
            call();
        }
    }

    private void call() {
        calledMs = host.now();
        gap = Math.min(2 * gap, IDLE_GAP);
        host.counters().count("sent.calls");
        Source source = mesh.multicast().source();
        source.role(Advert.CALLING, true);
        host.agenda().after(CALL_MS, () -> source.role(Advert.CALLING, false));
    }

    private Stream<String> absent(Pigeonhole hole) {
        return hole.pending.keySet().stream().filter(name -> !name.equals(self.name) && !courier.isPresent(name));
    }
}
