package org.ontobus.broker.lifecycle;

/**
 * How much a node keeps of events' lives. The endings, and what its followers have got, may each be as many, in a quarter of
 * the bytes.
 *
 * @param events the most active events
 * @param bytes the most heap that they may take
 */
public record Capacity(int events, long bytes) {
    public static final Capacity DEFAULT =
            new Capacity(200_000, Runtime.getRuntime().maxMemory() / 4);

    public Capacity {
        if (events < 1 || bytes < 1) {
            throw new IllegalArgumentException("a capacity must be positive");
        }
    }

    /** That of each thing which is kept beside the active events. */
    public Capacity aside() {
        return new Capacity(events, Math.max(1, bytes / 4));
    }

    boolean isExceeded(int count, long size) {
        return count > events || size > bytes;
    }
}
