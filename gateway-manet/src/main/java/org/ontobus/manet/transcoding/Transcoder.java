package org.ontobus.manet.transcoding;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;

/** Abridges events by what their ontology says under {@code ob:thin}. Safe for any thread. */
public final class Transcoder {
    /** How often one event is shown to a predicate. The reductions that are undecided by then are given up. */
    private static final int MOST_TRIALS = 200;

    private final Ontology ontology;
    private final Faults faults = new Faults();

    public Transcoder(Ontology ontology) {
        this.ontology = ontology;
    }

    /** The same envelope if nothing changes. Otherwise it is marked as abridged, and keeps its identity, types and time. */
    public Envelope abridge(Envelope envelope) {
        return abridge(envelope, event -> true);
    }

    /**
     * Abridges as far as the event stays wanted, giving up single reductions and keeping the largest first. An event that is
     * not wanted even in full is abridged all the way.
     */
    public Envelope abridge(Envelope envelope, Predicate<Event> stillWanted) {
        if (envelope.abridged() || ontology.thinLinks().isEmpty()) {
            return envelope;
        }
        Event full = envelope.event();
        Abridging abridging = new Abridging(ontology, full, faults);
        Optional<Event> thin = abridging.with(reduction -> true);
        if (thin.isPresent() && !stillWanted.test(thin.get()) && stillWanted.test(full)) {
            thin = search(abridging, stillWanted);
        }
        return thin.map(event -> new Envelope(
                        event,
                        envelope.channel(),
                        envelope.publisher(),
                        envelope.properties(),
                        envelope.priority(),
                        envelope.expires(),
                        true))
                .orElse(envelope);
    }

    /** How many values were left out because they should have been images, but were damaged, too large or something else. */
    public long unreadableImages() {
        return faults.images.sum();
    }

    /** How many values went whole because they were no place, or had no simple outline. */
    public long unsimplifiedPlaces() {
        return faults.places.sum();
    }

    /** Tries reductions in groups, and halves a group that fails. So a few that matter among many take few trials. */
    private static Optional<Event> search(Abridging abridging, Predicate<Event> stillWanted) {
        Set<Abridging.Reduction> made = new HashSet<>();
        Optional<Event> best = Optional.empty();
        Deque<List<Abridging.Reduction>> open = new ArrayDeque<>(List.of(abridging.reductions()));
        for (int trials = 0; trials < MOST_TRIALS && !open.isEmpty(); trials++) {
            List<Abridging.Reduction> group = open.pop();
            made.addAll(group);
            Optional<Event> trial = abridging.with(made::contains);
            if (trial.isEmpty() || stillWanted.test(trial.get())) {
                best = trial;
            } else {
                group.forEach(made::remove);
                if (group.size() > 1) {
                    open.push(group.subList(group.size() / 2, group.size()));
                    open.push(group.subList(0, group.size() / 2));
                }
            }
        }
        return best;
    }
}
