package org.ontobus.broker.lifecycle;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The next events of some replays, which read them together. */
public final class Page {
    final NavigableMap<Long, Entry> entries = new TreeMap<>();
    final Set<Long> ofTheSet = new HashSet<>();
    final Map<Cursor, Share> shares = new HashMap<>();

    /** A cursor's range of the set, and its own extra events. */
    record Share(long after, long upTo, Set<Long> extra) {}

    /** Oldest first. */
    public Collection<Entry> entries() {
        return entries.values();
    }

    public boolean isDue(Entry entry, Cursor cursor) {
        Share share = shares.get(cursor);
        long number = entry.record();
        return share != null
                && entry.vitals().isInForce(cursor.beganMs)
                && (share.extra.contains(number)
                        || (share.after < number && number <= share.upTo && ofTheSet.contains(number)));
    }
}
