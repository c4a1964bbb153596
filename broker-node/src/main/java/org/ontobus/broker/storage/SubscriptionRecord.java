package org.ontobus.broker.storage;

import java.util.List;
import java.util.Map;

/**
 * A subscription as it was understood when it was made: all that this node or another needs to match for it. Its
 * components are a stored format.
 *
 * @param owner the user who made it
 * @param typeIri the type that its topic named
 * @param channel its channel pattern, or empty
 * @param selector its selector, or empty
 * @param resolution what the selector's names meant
 * @param format the format that it gets
 */
public record SubscriptionRecord(
        String owner,
        String typeIri,
        String channel,
        String selector,
        Map<String, List<String>> resolution,
        String format) {}
