package org.ontobus.broker.artemis;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.activemq.artemis.api.core.ActiveMQInvalidFilterExpressionException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.security.SecurityAuth;
import org.apache.activemq.artemis.core.server.BindingQueryResult;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.QueueQueryResult;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;

/** Artemis, with the things changed that no plugin can reach. */
final class EventServer extends ActiveMQServerImpl {
    private final Set<SimpleString> kept = ConcurrentHashMap.newKeySet();

    EventServer(Configuration configuration) {
        super(configuration);
    }

    /** Says whether a queue stays even when it is empty and unused. */
    void keep(SimpleString queue, boolean keep) {
        if (keep) {
            kept.add(queue);
        } else {
            kept.remove(queue);
        }
    }

    /** Artemis deletes an idle queue that a client has made, though an open transaction may have an event for it. */
    @Override
    public void destroyQueue(
            SimpleString name,
            SecurityAuth session,
            boolean checkConsumerCount,
            boolean removeConsumers,
            boolean forceAutoDeleteAddress,
            boolean onlyIfEmpty)
            throws Exception {
        if (!onlyIfEmpty || !kept.contains(name)) {
            super.destroyQueue(name, session, checkConsumerCount, removeConsumers, forceAutoDeleteAddress, onlyIfEmpty);
        }
    }

    /** Every subscribe asks this, and Artemis would list the queues by scanning all of them. No topic client needs the list. */
    @Override
    public BindingQueryResult bindingQuery(SimpleString address, boolean newFqqn) throws Exception {
        if (address == null || !Addresses.isEvents(address)) {
            return super.bindingQuery(address, newFqqn);
        }
        AddressSettings settings = getAddressSettingsRepository().getMatch(address.toString());
        AddressInfo info = getAddressInfo(address);
        return new BindingQueryResult(
                info != null,
                info,
                List.of(),
                settings.isAutoCreateQueues(),
                settings.isAutoCreateAddresses(),
                settings.isDefaultPurgeOnNoConsumers(),
                settings.getDefaultMaxConsumers(),
                settings.isDefaultExclusiveQueue(),
                settings.isDefaultLastValueQueue(),
                settings.getDefaultLastValueKey(),
                settings.isDefaultNonDestructive(),
                settings.getDefaultConsumersBeforeDispatch(),
                settings.getDefaultDelayBeforeDispatch());
    }

    @Override
    public Queue createQueue(QueueConfiguration queue, boolean ignoreIfExists) throws Exception {
        if (Addresses.isEvents(queue.getAddress())) {
            queue.setFilterString(Selectors.wrap(queue.getFilterString()));
        }
        return super.createQueue(queue, ignoreIfExists);
    }

    /** A client that came back and saw another selector than its own would delete its backlog. */
    @Override
    public QueueQueryResult queueQuery(SimpleString name) {
        QueueQueryResult found = super.queueQuery(name);
        Queue queue = found.isExists() && Addresses.isEvents(found.getAddress()) ? locateQueue(found.getName()) : null;
        if (queue == null) {
            return found;
        }
        return new QueueQueryResult(
                QueueConfiguration.of(queue.getQueueConfiguration()).setFilterString(Selectors.of(queue)),
                found.getConsumerCount(),
                found.getMessageCount(),
                found.isAutoCreateQueues(),
                true,
                found.getDefaultConsumerWindowSize());
    }

    /** Management could change a subscription's filter behind the index's back. */
    @Override
    public Queue updateQueue(QueueConfiguration change, boolean force) throws Exception {
        Queue queue = locateQueue(change.getName());
        if (queue != null && Addresses.isEvents(queue.getAddress())) {
            SimpleString current =
                    queue.getFilter() == null ? null : queue.getFilter().getFilterString();
            if (change.getFilterString() != null
                    && !change.getFilterString().equals(current)
                    && !change.getFilterString().equals(Selectors.of(queue))) {
                throw new ActiveMQInvalidFilterExpressionException(
                        "a subscription's selector cannot be changed; subscribe again");
            }
            change.setFilterString(current);
        }
        return super.updateQueue(change, force);
    }
}
