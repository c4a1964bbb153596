package org.ontobus.broker.access;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;

/**
 * The unforeseen sets of types that events have had, anywhere in the grid, each written as in {@code ob_types}. Rows and incidents
 * outlast their events, so none is ever forgotten. Safe for any thread.
 */
public final class Mixtures {
    /** Past {@link #MOST}, further ones count as one. Each of their types is then kept alone, after this mark. */
    static final String POOLED = "* ";

    static final int MOST = 1000;
    private static final CompletableFuture<?> KNOWN = CompletableFuture.completedFuture(true);

    private Keeper keeper = mixture -> KNOWN;
    private volatile Known known;

    /** Of the latest, which the others hear of after all earlier ones. */
    private volatile CompletableFuture<?> heard = KNOWN;

    public interface Keeper {
        /** Stores it, and tells the other nodes. What it returns completes when those have heard, or have had long enough. */
        CompletableFuture<?> keep(String mixture);
    }

    /** {@code foreseen} has the lists of types that were looked at. */
    private record Known(Foresight foresight, Set<List<EventType>> foreseen) {
        Known(Ontology ontology, Set<String> mixtures) {
            this(new Foresight(ontology, mixtures), ConcurrentHashMap.newKeySet());
        }
    }

    public Mixtures(Ontology ontology) {
        known = new Known(ontology, Set.of());
    }

    /** It is first given those that are known. */
    public synchronized void keepBy(Keeper value) {
        keeper = value;
        for (String mixture : known.foresight.mixtures) {
            heard = value.keep(mixture);
        }
    }

    /** The same instance, until the ontology changes or one is added. */
    public Foresight under(Ontology ontology) {
        return knownUnder(ontology).foresight;
    }

    /** Before anything is computed from the event. What it returns completes when the other nodes know what this one has learnt. */
    public CompletableFuture<?> note(Event event, Ontology ontology) {
        List<EventType> types = event.types();
        if (types.size() <= event.type().lineage().size()) {
            return KNOWN;
        }
        Known now = knownUnder(ontology);
        if (!now.foreseen.contains(types)) {
            examine(types, now);
        }
        return heard;
    }

    /** One that is new, was stored, or was noted by another node. */
    public synchronized void add(String mixture) {
        Set<String> all = new HashSet<>(known.foresight.mixtures);
        if (all.add(mixture)) {
            heard = keeper.keep(mixture);
            known = new Known(known.foresight.ontology, Set.copyOf(all));
        }
    }

    private void examine(List<EventType> types, Known now) {
        if (now.foresight.foresees(types)) {
            if (now.foreseen.size() > MOST) {
                now.foreseen.clear();
            }
            now.foreseen.add(types);
        } else if (now.foresight.mixtures.size() < MOST) {
            add(EventType.iris(types));
        } else {
            types.forEach(type -> add(POOLED + type.iri()));
        }
    }

    private Known knownUnder(Ontology ontology) {
        Known now = known;
        return now.foresight.ontology.equals(ontology) ? now : renew(ontology);
    }

    private synchronized Known renew(Ontology ontology) {
        if (!known.foresight.ontology.equals(ontology)) {
            known = new Known(ontology, known.foresight.mixtures);
        }
        return known;
    }
}
