package org.ontobus.broker.artemis.embedding;

import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.persistence.impl.journal.OperationContextImpl;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.clustering.Arrivals;
import org.ontobus.broker.artemis.paging.Writes;

/** Tells a session's {@link Writes} of its sends, so that none is confirmed before it is stored. */
public final class Confirming implements ActiveMQServerMessagePlugin {
    @Override
    public void beforeSend(
            ServerSession session,
            @Nullable Transaction transaction,
            Message message,
            boolean direct,
            boolean noAutoCreate) {
        if (!(OperationContextImpl.getContext() instanceof Writes writes)) {
            return;
        }

        SimpleString address = message.getAddressSimpleString();
        try {
            // A link's commits are held back by its Convoy, which pauses by itself.
            if (address == null || !Arrivals.isArrival(session, address)) {
                writes.makeRoom();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void beforeMessageRoute(Message message, RoutingContext context, boolean direct, boolean rejectDuplicates) {
        if (message.isDurable()
                && !waitsForCommit(context)
                && OperationContextImpl.getContext() instanceof Writes writes) {
            writes.promise();
        }
    }

    /** A core client does nothing until its commit is answered. Others may go on, and so does a consumer whose message is a dead letter. */
    private static boolean waitsForCommit(RoutingContext context) {
        ServerSession session = context.getServerSession();
        Transaction transaction = context.getTransaction();
        return session != null
                && transaction != null
                && transaction.equals(session.getCurrentTransaction())
                && session.getRemotingConnection() instanceof CoreRemotingConnection;
    }
}
