package org.ontobus.manet.routing;

import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.summary.Summary;

/** What the nodes behind this one want of one source. It is soft state: what no reply renews is soon forgotten. */
final class Forwarding {

    private final Lapsing<Integer, Summary> byRound;
    private final Lapsing<Integer, Set<Integer>> owed;

    Forwarding(Agenda agenda, long periodMs) {

        byRound = new Lapsing<>(agenda, 3 * periodMs, 64);
        owed = new Lapsing<>(agenda, periodMs, 2 * JoinQuery.MAX_RECENT);
    }

    void add(int round, Summary wanted) {
        byRound.put(round, of(round).or(wanted));
    }

    Summary of(int round) {
        return Objects.requireNonNullElse(byRound.get(round), Summary.NOTHING);
    }

    boolean isEmpty() {
        return byRound.size() == 0;
    }

    boolean admits(Digest digest) {
        return byRound.values().stream().anyMatch(wanted -> wanted.admits(digest));
    }

    /** Notes that a neighbour has asked for an event that this node must get first. */
    void owe(int sequence, int neighbour) {
        Set<Integer> askers = Objects.requireNonNullElseGet(owed.get(sequence), TreeSet::new);
        if (askers.size() < 16) {
            askers.add(neighbour);
        }
        owed.put(sequence, askers);
    }

    boolean owes(int sequence) {
        return owed.get(sequence) != null;
    }

    /** Those who asked for it. */
    Set<Integer> settle(int sequence) {
        Set<Integer> askers = Objects.requireNonNullElse(owed.get(sequence), Set.of());
        owed.remove(sequence);
        return askers;
    }
}
