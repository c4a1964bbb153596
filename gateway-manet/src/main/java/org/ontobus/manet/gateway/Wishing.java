package org.ontobus.manet.gateway;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontobus.manet.custody.Registration;
import org.ontobus.manet.leasing.Leases;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.syntax.Names;

/** Gathers what the peers want, those that are present and those that have registered. Used on the station's thread. */
final class Wishing {
    /** How long the store for durable peers counts as full after it was, so that subscriptions do not come and go with each event. */
    private static final long CLOGGED_MS = 10_000;

    private final Station station;
    private final Leases leases;
    private long cloggedUntilMs = Long.MIN_VALUE;
    private Set<Interest> durable = Set.of();

    Wishing(Station station) {
        this.station = station;
        leases = new Leases(station.host(), station.post());
        station.custody().onRegistrations(this::review);
        review();
    }

    Orders.Wishes now() {
        long nowMs = station.host().now();
        cloggedUntilMs = station.custody().hasRoom() ? cloggedUntilMs : nowMs + CLOGGED_MS;
        return new Orders.Wishes(durable, leases.interests(), nowMs < cloggedUntilMs);
    }

    private void review() {
        durable = station.custody().registrations().stream()
                .filter(registration -> !registration.gateway())
                .map(Registration::interests)
                .flatMap(List::stream)
                .map(interest -> interest.type().isEmpty() ? new Interest(Names.CORE + "BaseEvent", "") : interest)
                .collect(Collectors.toUnmodifiableSet());
    }
}
