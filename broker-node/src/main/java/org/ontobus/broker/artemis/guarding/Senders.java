package org.ontobus.broker.artemis.guarding;

import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.postoffice.RoutingStatus;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.protocol.amqp.broker.ActiveMQProtonRemotingConnection;
import org.jspecify.annotations.Nullable;

/**
 * Artemis routes an AMQP client's message with no session, as it does the node's own. It would then be nobody's, and could pass for
 * one that the node sends again. This puts the session in, ahead of all other plugins.
 */
public final class Senders implements ActiveMQServerMessagePlugin {
    private static final ThreadLocal<@Nullable Sending> SENDING = new ThreadLocal<>();

    private record Sending(ServerSession session, Message message) {}

    @Override
    public void beforeSend(
            ServerSession session, Transaction transaction, Message message, boolean direct, boolean noAutoCreate) {
        if (session.getRemotingConnection() instanceof ActiveMQProtonRemotingConnection) {
            SENDING.set(new Sending(session, message));
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void beforeMessageRoute(Message message, RoutingContext context, boolean direct, boolean rejectDuplicates) {
        Sending sending = context.getServerSession() == null ? SENDING.get() : null;
        if (sending != null && sending.message == message) {
            context.setServerSession(sending.session);
            SENDING.remove();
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
        if (session.getRemotingConnection() instanceof ActiveMQProtonRemotingConnection) {
            SENDING.remove();
        }
    }
}
