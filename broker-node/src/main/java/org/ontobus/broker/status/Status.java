package org.ontobus.broker.status;

import java.util.List;

/**
 * A node's state. Counts start at zero when the node does.
 *
 * @param name the node's name
 * @param healthy whether it takes events
 * @param ontology the version of its ontology
 * @param events what became of the events published to it
 * @param subscriptions its subscriptions, by name
 */
public record Status(
        String name, boolean healthy, String ontology, Counts events, List<SubscriptionStatus> subscriptions) {
    /**
     * What became of published events.
     *
     * @param accepted events that were read and matched, whether or not their transaction went on to commit
     * @param unmatched those of them that no subscription wanted
     * @param repeated events that were not delivered again
     * @param warned messages that were irregular but kept
     * @param refused messages that were refused
     * @param rejectedDropped copies of those that a full {@code ontobus.rejected} dropped
     * @param forgottenEarly events that a full repeat window forgot before their time
     */
    public record Counts(
            long accepted,
            long unmatched,
            long repeated,
            long warned,
            long refused,
            long rejectedDropped,
            long forgottenEarly) {}

    /**
     * One subscription.
     *
     * @param name its queue's name
     * @param owner the user who made it
     * @param type the IRI of its type
     * @param channel its channel pattern, or empty
     * @param selector its selector, or empty
     * @param format the format that it gets
     * @param durable whether it outlives its consumers and the node's restarts
     * @param matches the events that it matched
     * @param errors the events on which its filter or format failed
     * @param lastError the reason for the latest of those, or empty
     * @param warnings what is probably wrong with it
     */
    public record SubscriptionStatus(
            String name,
            String owner,
            String type,
            String channel,
            String selector,
            String format,
            boolean durable,
            long matches,
            long errors,
            String lastError,
            List<String> warnings) {}
}
