package org.ontobus.broker.artemis.storing;

import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.core.server.Consumer;
import org.jspecify.annotations.Nullable;

/** A consumer within the node, which takes all that its queue has, and to which Artemis only hands messages over. */
public interface InnerConsumer extends Consumer {
    @Override
    default boolean supportsDirectDelivery() {
        return false;
    }

    @Override
    default @Nullable Filter getFilter() {
        return null;
    }

    @Override
    default String debug() {
        return toManagementString();
    }

    @Override
    default void failed(Throwable cause) {
        // Handing a message over cannot fail.
    }
}
