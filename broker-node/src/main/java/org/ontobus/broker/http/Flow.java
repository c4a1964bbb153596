package org.ontobus.broker.http;

import org.jspecify.annotations.Nullable;

/**
 * The open end of an answer. The server takes from it only as fast as the client reads, and holds no thread meanwhile.
 * One thread at a time calls it.
 */
public interface Flow {
    /** {@code wake} may be run on any thread, whenever there may be more to take. It never waits. */
    void start(Runnable wake);

    /** What there is now, which may be nothing, or null at the end. It is also asked after some seconds of silence. */
    byte @Nullable [] take();

    /** What tells the client, after some seconds of silence, that the flow is still there. */
    byte[] pulse();

    /** Is called once, also if the flow never started. */
    void close();
}
