package org.ontobus.manet.coding;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;

/**
 * An event, with what its message says about it.
 *
 * @param channel its channel, or empty
 * @param publisher who published it, or empty
 * @param properties the message's own, each a {@code String}, {@code Long}, {@code Double} or {@code Boolean}
 * @param priority from 0 to 9, as in JMS
 * @param expires when it is no longer worth sending
 * @param abridged whether a gateway made it smaller for the radio
 */
public record Envelope(
        Event event,
        String channel,
        String publisher,
        Map<String, Object> properties,
        int priority,
        @Nullable Instant expires,
        boolean abridged) {

    public static final int USUAL_PRIORITY = 4;

    /** The property of an event that a gateway has put on the air. */
    public static final String FROM_GRID = "ob_grid";

    public static Envelope of(Event event) {
        return new Envelope(event, "", "", Map.of(), USUAL_PRIORITY, null, false);
    }

    public Envelope holding(Event other) {
        return new Envelope(other, channel, publisher, properties, priority, expires, abridged);
    }

    /** With one more property. */
    public Envelope marked(String name, Object value) {
        Map<String, Object> all = new TreeMap<>(properties);
        all.put(name, value);
        return new Envelope(event, channel, publisher, Collections.unmodifiableMap(all), priority, expires, abridged);
    }

    public boolean isFromGrid() {
        return properties.containsKey(FROM_GRID);
    }

    /** When an event of the grid that is in force now stops being so, if that comes before its message's end. */
    public @Nullable Instant worthSendingUntil(Instant now) {
        Life life = isFromGrid() ? Life.of(event) : Life.NONE;
        Instant end = life.isCancellation() || life.hasExpired(now) ? null : life.expires();
        return end == null || (expires != null && expires.isBefore(end)) ? expires : end;
    }

    public boolean hasExpired(Instant now) {
        return expires != null && !now.isBefore(expires);
    }
}
