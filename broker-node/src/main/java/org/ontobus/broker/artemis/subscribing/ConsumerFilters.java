package org.ontobus.broker.artemis.subscribing;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.CreateQueueMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionCreateConsumerMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Selectors;

/**
 * The core client repeats a subscription's selector on its consumer, where Artemis would test it against message
 * properties and silently deliver nothing. This takes the repeat off.
 */
public final class ConsumerFilters implements Interceptor {
    private final ActiveMQServer server;

    /** A client that fails over asks for the queue and its consumer in one go, so the queue is not there yet. */
    private final Map<RemotingConnection, CreateQueueMessage> asked = Collections.synchronizedMap(new WeakHashMap<>());

    public ConsumerFilters(ActiveMQServer server) {
        this.server = server;
    }

    @Override
    public boolean intercept(Packet packet, RemotingConnection connection) {
        if (packet instanceof CreateQueueMessage queue && !queue.isRequiresResponse()) {
            asked.put(connection, queue);
        } else if (packet instanceof SessionCreateConsumerMessage create
                && create.getFilterString() != null
                && create.getFilterString().equals(selector(create.getQueueName(), connection))) {
            create.setFilterString(null);
        }
        return true;
    }

    /** Null if it is no subscription. */
    private @Nullable SimpleString selector(SimpleString name, RemotingConnection connection) {
        Queue queue = server.locateQueue(name);
        if (queue != null) {
            return Addresses.isEvents(queue.getAddress()) ? Selectors.of(queue) : null;
        }
        CreateQueueMessage coming = asked.get(connection);
        return coming != null && name.equals(coming.getQueueName()) && Addresses.isEvents(coming.getAddress())
                ? coming.getFilterString()
                : null;
    }
}
