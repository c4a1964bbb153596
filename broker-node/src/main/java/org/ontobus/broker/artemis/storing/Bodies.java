package org.ontobus.broker.artemis.storing;

import java.nio.ByteBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.LargeBodyReader;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.persistence.impl.journal.LargeServerMessageImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** Writes and reads the messages in which the node keeps bytes of its own. */
public final class Bodies {
    private static final int HEADER_BYTES = 256;

    private Bodies() {}

    /** An empty one for a queue, with room for so many bytes. */
    public static CoreMessage message(StorageManager storage, SimpleString queue, int bytes) {
        CoreMessage message = new CoreMessage(storage.generateID(), bytes + HEADER_BYTES);
        message.setType(Message.BYTES_TYPE);
        message.setAddress(queue);
        return message;
    }

    public static void route(ActiveMQServer server, CoreMessage message, Queue queue, @Nullable Transaction transaction)
            throws Exception {
        RoutingContext context = new RoutingContextImpl(transaction);
        context.addQueue(queue.getAddress(), queue);
        server.getPostOffice()
                .processRoute(
                        LargeServerMessageImpl.checkLargeMessage(message, server.getStorageManager()), context, false);
    }

    public static byte[] read(Message message) {
        ICoreMessage core = message.toCore();
        if (!core.isLargeMessage()) {
            ActiveMQBuffer buffer = core.getReadOnlyBodyBuffer();
            byte[] bytes = new byte[buffer.readableBytes()];
            buffer.readBytes(bytes);
            return bytes;
        }
        try (LargeBodyReader reader = core.getLargeBodyReader()) {
            reader.open();
            ByteBuffer stored = ByteBuffer.allocate(Math.toIntExact(reader.getSize()));
            reader.readInto(stored);
            return stored.array();
        } catch (ActiveMQException e) {
            throw new IllegalStateException("a stored message cannot be read: " + e.getMessage(), e);
        }
    }
}
