package org.ontobus.broker.status;

/**
 * A node's subscriptions, taken together.
 *
 * @param unindexed those whose filter is tried on every event of their type
 * @param backlog the messages that wait for them
 * @param fullest how near the fullest is to its limit, in percent
 * @param paging those whose new events go to page files
 * @param failing those whose filter or format has failed on an event
 */
public record Totals(
        long durable, long unindexed, long backlog, long backlogBytes, int fullest, long paging, long failing) {
    public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0, 0);

    public Totals plus(Status.SubscriptionStatus one) {
        return new Totals(
                durable + (one.durable() ? 1 : 0),
                unindexed + (one.indexed() ? 0 : 1),
                backlog + one.backlog(),
                backlogBytes + one.load().bytes(),
                Math.max(fullest, one.load().percent()),
                paging + (one.load().paging() ? 1 : 0),
                failing + (one.errors() > 0 ? 1 : 0));
    }
}
