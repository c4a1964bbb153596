package org.ontobus.broker.routing;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Events that something on the grid wants.
 *
 * @param type the IRI of a type, which stands for its subtypes too
 * @param channel a channel pattern, or empty for all
 * @param selector a JMS selector, or empty for all
 * @param resolution what the selector's names meant when it was made
 * @param durable whether they are wanted also while their subscriber is away
 * @param mesh the mesh for which a gateway wants them, or null
 */
public record Want(
        String type,
        String channel,
        String selector,
        Map<String, List<String>> resolution,
        boolean durable,
        @Nullable String mesh) {}
