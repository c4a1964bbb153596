package org.ontobus.manet.coding;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;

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

    public static Envelope of(Event event) {
        return new Envelope(event, "", "", Map.of(), USUAL_PRIORITY, null, false);
    }

    public Envelope holding(Event other) {
        return new Envelope(other, channel, publisher, properties, priority, expires, abridged);
    }

    public boolean hasExpired(Instant now) {
        return expires != null && !now.isBefore(expires);
    }
}
