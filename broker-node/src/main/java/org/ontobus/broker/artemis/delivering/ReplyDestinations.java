package org.ontobus.broker.artemis.delivering;

import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.guarding.Permits;
import org.ontobus.broker.hermes.ReplyTo;
import org.ontobus.broker.hermes.Subscribers;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The plain queues and topics that Hermes subscribers get their events on. */
public final class ReplyDestinations implements Subscribers.Destinations<Target> {
    private final EventServer server;

    public ReplyDestinations(EventServer server) {
        this.server = server;
    }

    @Override
    public Target open(ReplyTo destination) {
        SimpleString address = SimpleString.of(destination.address());
        if (Addresses.isEvents(address)
                || Addresses.isReserved(address)
                || address.equals(server.getConfiguration().getManagementAddress())
                || destination.address().matches("(?s)|.*(::|[*#]).*")) {
            throw unfit(destination, "JMSReplyTo must be one plain queue or topic, outside the node's own addresses");
        }
        if (destination.temporary() && server.locateQueue(address) == null) {
            throw unfit(destination, "the temporary destination in JMSReplyTo is gone");
        }
        try {
            prepare(destination);
        } catch (Exception e) {
            throw unfit(destination, "the queue in JMSReplyTo cannot be made: " + e.getMessage());
        }
        return new Target.Reply(destination);
    }

    @Override
    public boolean mayReceive(User user, ReplyTo destination) {
        SimpleString address = SimpleString.of(destination.address());
        return new Permits(server).allows(user, CheckType.CONSUME, address, destination.topic() ? null : address)
                && (destination.temporary()
                        || user.mayUse(Right.SUBSCRIBE, destination.address())
                        || server.locateQueue(address) != null);
    }

    @Override
    public void release(ReplyTo destination) {
        server.keep(SimpleString.of(destination.address()), false);
    }

    void send(Message message, ReplyTo destination, @Nullable Transaction transaction, boolean direct)
            throws Exception {
        prepare(destination);
        server.getPostOffice().route(message, new RoutingContextImpl(transaction), direct);
    }

    /** A queue is there before its first event, and again if someone has deleted it, so that none is dropped. */
    private void prepare(ReplyTo destination) throws Exception {
        if (!destination.topic() && !destination.temporary()) {
            SimpleString name = SimpleString.of(destination.address());
            server.keep(name, true);
            if (server.locateQueue(name) == null) {
                server.createQueue(
                        QueueConfiguration.of(name)
                                .setRoutingType(RoutingType.ANYCAST)
                                .setDurable(true)
                                .setAutoCreated(true),
                        true);
            }
        }
    }

    private static RefusedException unfit(ReplyTo destination, String reason) {
        return new RefusedException(Problem.of(Code.BAD_TOPIC, reason).withFound(destination.toString()));
    }
}
