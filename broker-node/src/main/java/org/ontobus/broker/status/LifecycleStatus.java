package org.ontobus.broker.status;

/**
 * What a node keeps of events' lives, and what it has done for the subscriptions that ask about them.
 *
 * @param active the active events that were published on it
 * @param bytes the heap that those take
 * @param dropped the active events that it has dropped to make room
 * @param endings the updates and cancellations of all nodes that it keeps
 * @param endingsForgotten those that it has dropped early to make room
 * @param unentitled the updates and cancellations that named another publisher's active event, and left it active
 * @param remembered the events of which it knows that a follower has got them
 * @param forgotten those, and the endings that it kept whole for followers, that it has dropped to make room
 * @param starting its subscriptions whose live events wait behind a replay
 * @param backlog the publications and pieces of replays that wait on their way to its subscriptions
 * @param replayed the deliveries that were replayed
 * @param followed those that were made only because they end what a follower got
 * @param withheld those that were not made, because the event's ending had come first
 * @param expired those that were skipped, because the event had expired
 */
public record LifecycleStatus(
        int active,
        long bytes,
        long dropped,
        int endings,
        long endingsForgotten,
        long unentitled,
        int remembered,
        long forgotten,
        int starting,
        long backlog,
        long replayed,
        long followed,
        long withheld,
        long expired) {
    public static final LifecycleStatus NONE = new LifecycleStatus(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}
