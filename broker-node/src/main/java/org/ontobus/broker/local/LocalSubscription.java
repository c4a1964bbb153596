package org.ontobus.broker.local;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.User;

/** The one consumer of a subscription. One thread at a time may call it, and none that can be interrupted. */
public interface LocalSubscription {
    /** {@code wake} is run on the broker's threads, when an event has come or the subscription has ended. It must not wait. */
    void onChange(Runnable wake);

    /** The oldest event that is not yet settled, but for those that have lapsed, or null if there is none just now. */
    @Nullable
    Delivered peek();

    /** Settles that event. */
    void acknowledge();

    /** Stores that delivering that event has failed once more, and returns how often it has. */
    int countFailure();

    /** Settles that event, and puts it on {@code ontobus.dead} in the same transaction. */
    void giveUp(String reason);

    /** Shows what was given up and a user may read, oldest first. An event is read only if it is asked for. Any thread may call it. */
    void visitDead(User user, Consumer<Supplier<Delivered>> visitor);

    /** Moves what was given up to the end of the backlog, or else drops it. Returns how many events that was. Any thread may call it. */
    long clearDead(boolean again);

    long backlog();

    /** How many events its limit has cost it. */
    long dropped();

    /** How many were given up since the node's start, with those that its owner had lost the right to read. */
    long givenUp();

    /** Whether it is gone, as when an operator has removed it. */
    boolean hasEnded();

    /** Ends it, with its backlog. */
    void remove();
}
