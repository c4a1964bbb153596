package org.ontobus.broker.status;

import java.util.List;

/**
 * A node's state. Counts start at zero when the node does.
 *
 * @param name the node's name
 * @param healthy whether it takes events, and none of its links is stuck
 * @param ontology the version of its ontology
 * @param events what became of the events published to it
 * @param subscriptionCount how many subscriptions it has
 * @param selected how many of them the {@link Listing} names, before its limit
 * @param subscriptions those that are listed
 * @param rules how its rules fare
 * @param grid the other nodes, and the links to them
 * @param pressure how near it is to its limits
 * @param lifecycle its active events, and the subscriptions that ask about them
 */
public record Status(
        String name,
        boolean healthy,
        String ontology,
        Counts events,
        int subscriptionCount,
        int selected,
        List<SubscriptionStatus> subscriptions,
        RulesStatus rules,
        GridStatus grid,
        PressureStatus pressure,
        LifecycleStatus lifecycle) {
    public Status with(LifecycleStatus value) {
        return new Status(
                name,
                healthy,
                ontology,
                events,
                subscriptionCount,
                selected,
                subscriptions,
                rules,
                grid,
                pressure,
                value);
    }

    public Status with(PressureStatus value) {
        return new Status(
                name,
                healthy,
                ontology,
                events,
                subscriptionCount,
                selected,
                subscriptions,
                rules,
                grid,
                value,
                lifecycle);
    }

    public Status with(RulesStatus value) {
        return new Status(
                name,
                healthy,
                ontology,
                events,
                subscriptionCount,
                selected,
                subscriptions,
                value,
                grid,
                pressure,
                lifecycle);
    }

    /** Why it is not healthy, if it is not. */
    public List<String> ailments() {
        List<String> ofGrid = grid.ailments();
        return healthy || !ofGrid.isEmpty() ? ofGrid : List.of("the node takes no events; see its log");
    }

    /** A node that is retired, or has a stuck link, is not healthy. */
    public Status with(GridStatus value) {
        return new Status(
                name,
                healthy && value.ailments().isEmpty(),
                ontology,
                events,
                subscriptionCount,
                selected,
                subscriptions,
                rules,
                value,
                pressure,
                lifecycle);
    }

    /**
     * What became of published events.
     *
     * @param accepted events that were read and matched, whether or not their transaction went on to commit
     * @param unmatched those of them that no subscription or rule wanted
     * @param unplaced those of them that a filter on places missed because they have no usable area
     * @param repeated events that were not delivered again
     * @param warned messages that were irregular but kept
     * @param refused messages that were refused
     * @param rejectedDropped copies of those that a full {@code ontobus.rejected} dropped
     * @param forgottenEarly events that a full repeat window forgot before their time
     */
    public record Counts(
            long accepted,
            long unmatched,
            long unplaced,
            long repeated,
            long warned,
            long refused,
            long rejectedDropped,
            long forgottenEarly) {}

    /**
     * One subscription.
     *
     * @param name its queue's name
     * @param ownName the name that its owner gave it, or else the same
     * @param owner the user who made it
     * @param type the IRI of its type
     * @param channel its channel pattern, or empty
     * @param selector its selector, or empty
     * @param format the format that it gets
     * @param durable whether it outlives its consumers and the node's restarts
     * @param indexed false if its filter is tried on every event of its type
     * @param matches the events that it matched
     * @param backlog the messages that wait in its queue, or are not yet acknowledged
     * @param load how those stand to its limit
     * @param errors the events on which its filter or format failed, on any node
     * @param unplaced those of them that had no usable area
     * @param throttled those of them on which its filter had only a share of its budget, for having been cut off too often
     * @param expired the events that it has skipped because they had expired
     * @param lastError the reason for the latest error, or empty
     * @param warnings what is probably wrong with it
     */
    public record SubscriptionStatus(
            String name,
            String ownName,
            String owner,
            String type,
            String channel,
            String selector,
            String format,
            boolean durable,
            boolean indexed,
            long matches,
            long backlog,
            Load load,
            long errors,
            long unplaced,
            long throttled,
            long expired,
            String lastError,
            List<String> warnings) {}
}
