package org.ontobus.broker.routing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event in one format, and who gets it so.
 *
 * @param stamp the event's properties
 * @param mediaType the body's media type
 * @param body the body; null for the very one that was published
 * @param queues the queues of the matching subscriptions
 * @param mark by which a second copy is caught, if the event is a mesh's
 * @param <Q> the broker's handle on a queue
 */
public record Delivery<Q>(
        Stamp stamp,
        String mediaType,
        @Nullable String body,
        List<Q> queues,
        @Nullable String mark) {}
