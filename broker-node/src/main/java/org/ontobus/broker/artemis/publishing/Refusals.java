package org.ontobus.broker.artemis.publishing;

import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.bounding.Gate;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.pressure.Obstacle;
import org.ontobus.broker.routing.Tally;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what is refused, keeps a copy of what needs mending, and makes what Artemis tells the publisher. */
final class Refusals {
    private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);

    private final EventServer server;
    private final Gate gate;
    private final Tally tally;
    private final Outgoing outgoing;

    Refusals(EventServer server, Gate gate, Tally tally) {
        this.server = server;
        this.gate = gate;
        this.tally = tally;
        this.outgoing = new Outgoing(server.getStorageManager());
    }

    static RefusedException failure(Throwable cause) {
        return new RefusedException(Code.INTERNAL, "the node failed on this event: " + cause);
    }

    void pass(Incoming incoming, @Nullable Obstacle obstacle) throws ActiveMQException {
        if (obstacle != null) {
            throw turnAway(incoming.address(), obstacle);
        }
    }

    /** No copy is kept: nothing is wrong with the message, and a flood of them would push out those that need mending. */
    ActiveMQException turnAway(String address, Obstacle obstacle) {
        RefusedException refusal = obstacle.refusal();
        gate.refused.increment();
        tally.refusal(address, refusal);
        return new ActiveMQException(ActiveMQExceptionType.GENERIC_EXCEPTION, refusal.getMessage(), refusal);
    }

    /** Keeps a copy outside the publisher's transaction, since some publishers never hear of a refusal. */
    ActiveMQException reject(Incoming incoming, RefusedException refusal) {
        tally.refusal(incoming.address(), refusal);
        try {
            if (gate.disk(!incoming.isResent()) == null) {
                server.getPostOffice().route(outgoing.rejection(incoming, refusal), false);
            }
        } catch (Exception e) {
            LOG.error("a refused message could not be kept on {}", Addresses.REJECTED, e);
        }
        return refusal.code() == Code.FORBIDDEN
                ? new ActiveMQSecurityException(refusal.getMessage())
                : new ActiveMQException(ActiveMQExceptionType.GENERIC_EXCEPTION, refusal.getMessage(), refusal);
    }

    /** Does the cleaning up that Artemis leaves out when a plugin throws. */
    static ActiveMQException abort(Message message, RoutingContext context, ActiveMQException reason) {
        Transaction transaction = context.getTransaction();
        ServerSession session = context.getServerSession();
        try {
            if (transaction != null && session != null && !transaction.equals(session.getCurrentTransaction())) {
                // Duplicate detection opened it. Left open, it would drop the corrected message as a duplicate.
                transaction.rollback();
            } else if (transaction != null) {
                transaction.markAsRollbackOnly(reason);
            }
            Dispatch.discard(message);
        } catch (Exception e) {
            LOG.error("a refused message could not be cleaned up", e);
        }
        context.clear().setReusable(false);
        return reason;
    }
}
