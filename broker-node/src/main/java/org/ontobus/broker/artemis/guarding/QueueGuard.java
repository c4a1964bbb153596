package org.ontobus.broker.artemis.guarding;

import java.util.List;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.security.SecurityAuth;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerAddressPlugin;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConsumerPlugin;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerQueuePlugin;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.clustering.Links;

/**
 * Keeps clients away from the queues of links, rules and waiting events, from the page stores, and from deleting {@code ontobus.dead}.
 * {@code Publishing} refuses their sends.
 */
public record QueueGuard(ActiveMQServer server, Links links)
        implements ActiveMQServerConsumerPlugin, ActiveMQServerQueuePlugin, ActiveMQServerAddressPlugin {

    public static void install(ActiveMQServer server, Links links) {
        QueueGuard guard = new QueueGuard(server, links);
        server.registerBrokerPlugin(guard);
        links.all().values().forEach(link -> guard.afterCreateQueue(link.queue()));
        List.of(
                        Addresses.INBOX,
                        Addresses.LOGS,
                        Addresses.QUERY_INBOX,
                        Addresses.QUERY_STORE,
                        Addresses.WAITING,
                        Addresses.RETAINED,
                        Addresses.LETTERS,
                        Addresses.HELD)
                .forEach(name -> guard.afterCreateQueue(server.locateQueue(name)));
    }

    @Override
    public void beforeCreateConsumer(
            long id, QueueBinding queue, SimpleString filter, boolean browseOnly, boolean supportLargeMessage)
            throws ActiveMQException {
        check(queue.getAddress());
    }

    /** No client can make a queue internal. */
    @Override
    public void beforeCreateQueue(QueueConfiguration queue) throws ActiveMQException {
        if (!Boolean.TRUE.equals(queue.isInternal())) {
            check(queue.getAddress());
            check(queue.getName());
        }
    }

    /** Management could purge, pause or move a backlog, so it is not told of them. */
    @Override
    public void afterCreateQueue(Queue queue) {
        if (Addresses.isOfBacklogs(queue.getAddress()) || Addresses.isOfRules(queue.getAddress())) {
            try {
                server.getManagementService()
                        .unregisterQueue(queue.getName(), queue.getAddress(), queue.getRoutingType());
                server.getManagementService().unregisterAddress(queue.getAddress());
            } catch (Exception e) {
                throw new IllegalStateException("a queue of the node's cannot be taken from management", e);
            }
        }
    }

    @Override
    public void beforeDestroyQueue(
            Queue queue,
            SecurityAuth session,
            boolean checkConsumerCount,
            boolean removeConsumers,
            boolean autoDeleteAddress)
            throws ActiveMQException {
        beforeRemoveAddress(queue.getAddress());
    }

    /** The links hold their lock while they remove one of their own. */
    @Override
    public void beforeRemoveAddress(SimpleString address) throws ActiveMQException {
        if (Addresses.DEAD.equals(address)) {
            throw new ActiveMQException(
                    ActiveMQExceptionType.ILLEGAL_STATE, address + " can be emptied, but not deleted");
        }
        if (!Thread.holdsLock(links)) {
            check(address);
        }
    }

    public static void check(SimpleString address) throws ActiveMQException {
        if (Addresses.isOfBacklogs(address)) {
            throw new ActiveMQException(ActiveMQExceptionType.ILLEGAL_STATE, "only the node uses " + address);
        } else if (Addresses.isOfRules(address)) {
            throw new ActiveMQException(
                    ActiveMQExceptionType.ILLEGAL_STATE, "only the node's rules and queries use " + address);
        }
    }
}
