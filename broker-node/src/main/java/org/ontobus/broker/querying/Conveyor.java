package org.ontobus.broker.querying;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.correlating.Transport;

/**
 * What the broker does for the queries: it holds this node's events for them, stores their memory, and publishes their rows.
 * All between two commits is one transaction. Used by one thread. A failure of storage is an unchecked exception.
 */
public interface Conveyor {
    /** A subscription to a channel pattern, and the way to send it a stored row, if that matches. */
    record Newcomer(String channel, Consumer<Result> offer) {}

    /** Starts handing out events. {@code wake} is called, on any thread, when some have come, or a newcomer has. */
    void open(Runnable wake);

    /** Takes the first event out of the inbox, if it has been fetched yet. It has what {@link Wrapping#wrap} gave. */
    Transport.@Nullable Mail take();

    /** Whether events may be on their way, though {@link #take} gives none. */
    boolean expectsMail();

    /** All that are committed, in no order. */
    List<Transport.LogRecord> records();

    Transport.LogRecord write(long number, byte[] bytes, boolean onHeap);

    void delete(Transport.LogRecord record);

    void publish(Result result);

    /** Takes the next new subscription that starts with the stored rows. It gets the rows that are published from now on. */
    @Nullable
    Newcomer nextNewcomer();

    /** Returns once all is on disk. */
    void commit();

    /** Undoes all, and puts the events back. */
    void abort();

    boolean isUp();
}
