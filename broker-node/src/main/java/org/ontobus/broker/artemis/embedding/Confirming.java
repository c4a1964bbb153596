package org.ontobus.broker.artemis.embedding;

import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.RoutingStatus;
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
        if (!(session.getSessionContext() instanceof Writes writes)) {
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
        ServerSession session = context.getServerSession();
        Transaction transaction = context.getTransaction();
        if (session != null
                && message.isDurable()
                && (transaction == null || !transaction.equals(session.getCurrentTransaction()))
                && session.getSessionContext() instanceof Writes writes) {
            writes.promise();
        }
    }

    @Override
    public void afterSend(
            ServerSession session,
            Transaction transaction,
            Message message,
            boolean direct,
            boolean noAutoCreate,
            RoutingStatus result) {
        if (session.getSessionContext() instanceof Writes writes) {
            writes.sent();
        }
    }
}
