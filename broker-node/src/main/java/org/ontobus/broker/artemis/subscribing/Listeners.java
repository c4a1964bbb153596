package org.ontobus.broker.artemis.subscribing;

import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConsumerPlugin;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.sharing.Interests;

/** Tells the other nodes which durable subscriptions have consumers here. */
public record Listeners(Subscriptions<Target> subscriptions, Interests<Target> interests)
        implements ActiveMQServerConsumerPlugin {
    @Override
    public void afterCreateConsumer(ServerConsumer consumer) {
        tell(consumer.getQueue());
    }

    @Override
    public void afterCloseConsumer(ServerConsumer consumer, boolean failed) {
        tell(consumer.getQueue());
    }

    public synchronized void tell(Queue queue) {
        if (queue.isDurable() && Addresses.isEvents(queue.getAddress())) {
            subscriptions
                    .keyOf(queue.getName().toString())
                    .ifPresent(key -> interests.listening(key, queue.getConsumerCount() > 0));
        }
    }
}
