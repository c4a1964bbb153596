package org.ontobus.broker.artemis;

import java.util.List;
import org.apache.activemq.artemis.api.core.ActiveMQInvalidFilterExpressionException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.server.BindingQueryResult;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;

/** Artemis, with the two things changed that no plugin can reach. */
final class EventServer extends ActiveMQServerImpl {
    EventServer(Configuration configuration) {
        super(configuration);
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

    /** Management could change a subscription's filter behind the index's back. */
    @Override
    public Queue updateQueue(QueueConfiguration change, boolean force) throws Exception {
        Queue queue = locateQueue(change.getName());
        if (queue != null && Addresses.isEvents(queue.getAddress())) {
            SimpleString current =
                    queue.getFilter() == null ? null : queue.getFilter().getFilterString();
            if (change.getFilterString() != null && !change.getFilterString().equals(current)) {
                throw new ActiveMQInvalidFilterExpressionException(
                        "a subscription's selector cannot be changed; subscribe again");
            }
            change.setFilterString(current);
        }
        return super.updateQueue(change, force);
    }
}
