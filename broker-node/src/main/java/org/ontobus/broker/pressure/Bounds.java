package org.ontobus.broker.pressure;

import java.util.stream.LongStream;

/**
 * How much a node lets wait. Backlogs are measured as they are stored.
 *
 * @param pageAfter the bytes of one backlog that stay in memory; the rest goes to page files
 * @param heap the bytes of heap that all backlogs together may take, before smaller ones are paged too
 * @param subscription the bytes that may wait for a subscription which has no limit of its own
 * @param link the bytes that may wait for one link
 * @param inbox the bytes that may wait for the rules
 * @param waiting the bytes of events that may wait for the definition of their type
 * @param minFreeDisk the bytes that must stay free where the data folder is
 * @param deliveries how often a message is delivered and given back before it goes to {@code ontobus.dead}
 */
public record Bounds(
        long pageAfter,
        long heap,
        long subscription,
        long link,
        long inbox,
        long waiting,
        long minFreeDisk,
        int deliveries) {
    /** A backlog is warned of from this share of its limit on. */
    public static final int WARNING_PERCENT = 80;

    public static final Bounds DEFAULT = new Bounds(
            16L << 20, Runtime.getRuntime().maxMemory() / 4, 1L << 30, 4L << 30, 1L << 30, 16L << 20, 256L << 20, 10);

    public Bounds {
        if (LongStream.of(pageAfter, heap, subscription, link, inbox, waiting, deliveries)
                        .anyMatch(bound -> bound < 1)
                || minFreeDisk < 0) {
            throw new IllegalArgumentException("a bound must be positive");
        }
    }

    public Bounds withPageAfter(long bytes) {
        return new Bounds(bytes, heap, subscription, link, inbox, waiting, minFreeDisk, deliveries);
    }

    public Bounds withHeap(long bytes) {
        return new Bounds(pageAfter, bytes, subscription, link, inbox, waiting, minFreeDisk, deliveries);
    }

    public Bounds withSubscription(long bytes) {
        return new Bounds(pageAfter, heap, bytes, link, inbox, waiting, minFreeDisk, deliveries);
    }

    public Bounds withLink(long bytes) {
        return new Bounds(pageAfter, heap, subscription, bytes, inbox, waiting, minFreeDisk, deliveries);
    }

    public Bounds withInbox(long bytes) {
        return new Bounds(pageAfter, heap, subscription, link, bytes, waiting, minFreeDisk, deliveries);
    }

    public Bounds withWaiting(long bytes) {
        return new Bounds(pageAfter, heap, subscription, link, inbox, bytes, minFreeDisk, deliveries);
    }

    public Bounds withMinFreeDisk(long bytes) {
        return new Bounds(pageAfter, heap, subscription, link, inbox, waiting, bytes, deliveries);
    }

    public Bounds withDeliveries(int count) {
        return new Bounds(pageAfter, heap, subscription, link, inbox, waiting, minFreeDisk, count);
    }
}
