package org.ontobus.correlation.queries.streaming;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Memory;

/** All the events of a stream between two times. */
final class Stretch {
    final NavigableMap<Long, Item> items = new TreeMap<>();
    long after;
    long upTo;
    long bytes;

    /** An event, and who wants it, as of one state of the {@link Wishes}. */
    static final class Item {
        final byte[] bytes;

        @Nullable
        Set<UUID> wantedBy;

        long wishes = -1;

        Item(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    Stretch(long after) {
        this.after = after;
        upTo = after;
    }

    void add(long time, byte[] event) {
        items.put(time, new Item(event));
        bytes += Memory.weigh("", event);
        upTo = Math.max(upTo, time);
    }

    /** Returns its time. */
    long removeFirst() {
        Map.Entry<Long, Item> first = items.pollFirstEntry();
        bytes -= Memory.weigh("", first.getValue().bytes);
        after = first.getKey();
        return after;
    }
}
