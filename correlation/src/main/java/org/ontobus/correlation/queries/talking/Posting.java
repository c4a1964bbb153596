package org.ontobus.correlation.queries.talking;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A node's claim to run a query, or its word that one is removed. Its components are a stored format. Of several for one
 * name the highest counts, so nodes agree without a registrar.
 *
 * @param since when the query was added, in microseconds; events from then on are for it
 * @param until when it expires
 * @param term grows with each move
 * @param owner the node at which it was added
 * @param type the IRI of its type
 * @param feed the selector for the events that it must see
 * @param resolution what that selector's names meant
 */
public record Posting(
        String name,
        long since,
        long until,
        boolean removed,
        long term,
        UUID owner,
        String text,
        String type,
        String feed,
        Map<String, List<String>> resolution) {

    static final Comparator<Posting> RANK = Comparator.comparingLong(Posting::since)
            .thenComparing(Posting::id)
            .thenComparing(Posting::removed)
            .thenComparingLong(Posting::term);

    /** Tells the query from all others, also from an earlier one of its name. */
    public long id() {
        long hash = since ^ owner.getLeastSignificantBits();
        for (int i = 0; i < name.length(); i++) {
            hash = Long.rotateLeft((hash ^ name.charAt(i)) * 0x9E3779B97F4A7C15L, 29);
        }
        return hash;
    }

    /** Tells the posting from all others of one node. */
    public String key() {
        return Long.toHexString(id()) + (removed ? " removed" : " " + term);
    }

    public Posting inTerm(long next) {
        return new Posting(name, since, until, false, next, owner, text, type, feed, resolution);
    }

    public Posting asRemoved() {
        return new Posting(name, since, until, true, 0, owner, "", "", "", Map.of());
    }
}
