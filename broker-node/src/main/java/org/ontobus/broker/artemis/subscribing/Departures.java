package org.ontobus.broker.artemis.subscribing;

import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.security.SecurityAuth;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConnectionPlugin;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerQueuePlugin;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.ontobus.broker.hermes.Advertisements;
import org.ontobus.broker.hermes.ReplyTo;
import org.ontobus.broker.hermes.Subscribers;

/** Ends what Hermes messages have tied to a connection or to a temporary destination. */
public record Departures(Advertisements advertisements, Subscribers<?> subscribers)
        implements ActiveMQServerConnectionPlugin, ActiveMQServerQueuePlugin {
    @Override
    public void afterDestroyConnection(RemotingConnection connection) {
        advertisements.disconnected(connection.getID().toString());
    }

    /** A temporary topic, too, has a queue of its own name for as long as it lives. */
    @Override
    public void afterDestroyQueue(
            Queue queue,
            SimpleString address,
            SecurityAuth session,
            boolean checkConsumerCount,
            boolean removeConsumers,
            boolean autoDeleteAddress) {
        if (queue.isTemporary() && queue.getName().equals(address)) {
            subscribers.ended(new ReplyTo(address.toString(), queue.getRoutingType() == RoutingType.MULTICAST, true));
        }
    }
}
