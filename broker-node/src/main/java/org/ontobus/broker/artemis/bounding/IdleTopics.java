package org.ontobus.broker.artemis.bounding;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.DuplicateIDCache;
import org.apache.activemq.artemis.core.postoffice.impl.PostOfficeImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Forgets the channels that were published to, and are no longer. Artemis keeps a page store for each, and for all but HTTP's a
 * stored address, and removes those only from a topic that has had a subscription of its own. Used by one thread.
 */
final class IdleTopics {
    static final Duration PAUSE = Duration.ofMinutes(1);

    private static final Logger LOG = LoggerFactory.getLogger(IdleTopics.class);

    private final ActiveMQServer server;

    /** The topics that held nothing at the last sweep, with how many messages each had been sent by then. */
    private Map<SimpleString, Long> empty = Map.of();

    IdleTopics(ActiveMQServer server) {
        this.server = server;
    }

    /** Removes what has been idle since the last sweep. A send brings it back. */
    void sweep() {
        if (!server.isActive()) {
            return;
        }
        Set<SimpleString> names = new HashSet<>(server.getPostOffice().getAddresses());
        names.addAll(List.of(server.getPagingManager().getStoreNames()));
        Map<SimpleString, Long> found = new HashMap<>();
        for (SimpleString name : names) {
            try {
                AddressInfo address = server.getAddressInfo(name);
                if (Addresses.isEvents(name) && (address == null || address.isAutoCreated()) && holdsNothing(name)) {
                    Long sent =
                            address == null ? 0 : address.getRoutedMessageCount() + address.getUnRoutedMessageCount();
                    if (!sent.equals(empty.get(name))) {
                        found.put(name, sent);
                    } else if (address == null) {
                        server.getPagingManager().deletePageStore(name);
                    } else {
                        server.removeAddressInfo(name, null);
                    }
                }
            } catch (ActiveMQException e) {
                // It has just got a subscription, or Artemis has removed it.
            } catch (Exception e) {
                LOG.error("an idle topic could not be removed", e);
            }
        }
        empty = found;
    }

    /** A publisher's duplicate ids would go with the address. */
    private boolean holdsNothing(SimpleString name) throws Exception {
        PostOfficeImpl office = (PostOfficeImpl) server.getPostOffice();
        DuplicateIDCache sent = office.getDuplicateIDCaches().get(name);
        return sent == null && !office.isAddressBound(name);
    }
}
