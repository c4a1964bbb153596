package org.ontobus.broker.artemis;

import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionCreateConsumerMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * The core client repeats a subscription's selector on its consumer, where Artemis would test it against message
 * properties and silently deliver nothing. This takes the repeat off.
 */
final class ConsumerFilters implements Interceptor {
    private final ActiveMQServer server;

    ConsumerFilters(ActiveMQServer server) {
        this.server = server;
    }

    @Override
    public boolean intercept(Packet packet, RemotingConnection connection) {
        if (packet instanceof SessionCreateConsumerMessage create && create.getFilterString() != null) {
            Queue queue = server.locateQueue(create.getQueueName());
            if (queue != null
                    && Addresses.isEvents(queue.getAddress())
                    && create.getFilterString().equals(Selectors.of(queue))) {
                create.setFilterString(null);
            }
        }
        return true;
    }
}
