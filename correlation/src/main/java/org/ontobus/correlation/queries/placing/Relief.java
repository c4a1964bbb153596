package org.ontobus.correlation.queries.placing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Decides when a source has other nodes pass its stream on, and which. Used by one thread. */
public final class Relief {
    /** For how many looks in a row the load must be low. A load that wavers would else move the readers back and forth. */
    private static final int CALM_LOOKS = 3;

    private final Terms terms;
    private final RandomGenerator random;
    private final List<UUID> relays = new ArrayList<>();

    /** How many copies of an event left the source, before any node relayed. */
    private double fanOut;

    private int calm;

    /** What an overloaded source does. */
    public enum Strategy {
        /** It hands the whole stream to some of its readers, and sends the others there. */
        ISO_PEER,
        /** It sends readers to those that get the whole stream anyway. */
        REDIRECT,
        OFF;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * When and how.
     *
     * @param mostRate how many events a second a source sends before it is overloaded
     * @param percent how many of its readers become iso-peers, and at least one
     */
    public record Terms(Strategy strategy, int mostRate, int percent) {
        public static final Terms USUAL = new Terms(Strategy.ISO_PEER, 5000, 10);

        public Terms {
            if (mostRate < 1 || percent < 1 || percent > 100) {
                throw new IllegalArgumentException("max-stream-rate must be at least 1, and iso-peers from 1 to 100");
            }
        }
    }

    /**
     * What a source has measured since it last looked.
     *
     * @param events how many a second have entered its stream
     * @param copies how many a second it has sent
     * @param readers the other nodes that run queries
     * @param whole those of them that it has sent every event
     */
    public record Load(double events, double copies, List<UUID> readers, Set<UUID> whole) {}

    public Relief(Terms terms, RandomGenerator random) {
        this.terms = terms;
        this.random = random;
    }

    /** None while the source serves all itself. */
    public List<UUID> relays() {
        return Collections.unmodifiableList(relays);
    }

    public void look(Load load) {
        relays.retainAll(load.readers);
        if (relays.isEmpty()) {
            fanOut = Math.min(load.readers.size(), load.copies / Math.max(load.events, 1));
            calm = 0;
        } else {
            calm = load.events * fanOut < terms.mostRate / 2.0 ? calm + 1 : 0;
        }
        int wanted = (load.readers.size() * terms.percent + 99) / 100;
        // Each relay takes every event, so the readers together must be taking more than that.
        boolean helps = wanted < load.readers.size()
                && (!relays.isEmpty() || (load.copies > terms.mostRate && fanOut > wanted));
        if (calm >= CALM_LOOKS || !helps || terms.strategy == Strategy.OFF) {
            relays.clear();
            return;
        }
        List<UUID> candidates = new ArrayList<>(load.readers);
        candidates.removeIf(
                node -> relays.contains(node) || (terms.strategy == Strategy.REDIRECT && !load.whole.contains(node)));
        while (relays.size() < wanted && !candidates.isEmpty()) {
            relays.add(candidates.remove(random.nextInt(candidates.size())));
        }
    }
}
