package org.ontobus.broker.artemis.guarding;

import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.PacketImpl;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ActiveMQExceptionMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionQueueQueryMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;

/** Stops the two requests of the core protocol that Artemis would answer without asking the {@link Checkpoint}. */
public record CoreGuard(ActiveMQServer server, Checkpoint checkpoint) implements Interceptor {
    @Override
    public boolean intercept(Packet packet, RemotingConnection connection) {
        if (packet instanceof SessionQueueQueryMessage query) {
            // The answer has the subscription's selector, and how many events wait for it.
            Queue queue = server.locateQueue(CompositeAddress.extractQueueName(query.getQueueName()));
            User user = checkpoint.userOf(connection);
            if (queue != null
                    && Addresses.isEvents(queue.getAddress())
                    && !Permits.isOwner(user, queue)
                    && !user.mayAll(Right.ADMINISTER)) {
                ((CoreRemotingConnection) connection)
                        .getChannel(packet.getChannelID(), -1)
                        .send(new ActiveMQExceptionMessage(Checkpoint.denial(
                                user, "use the subscription " + queue.getName() + ", which is another user's")));
                return false;
            }
        }
        // The node would connect to wherever the client says, and serve it under no user's name.
        return packet.getType() != PacketImpl.FEDERATION_DOWNSTREAM_CONNECT;
    }
}
