package org.ontobus.broker.artemis.storing;

import java.nio.ByteBuffer;
import java.util.Arrays;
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
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.utils.DataConstants;
import org.jspecify.annotations.Nullable;

/** Writes and reads the messages in which the node keeps bytes of its own. */
public final class Bodies {
    private static final int HEADER_BYTES = 256;

    /** Java keeps a direct buffer as large as a thread's largest write. */
    private static final int CHUNK_BYTES = 512 << 10;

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

    /** A message with these headers and this id, whose body is in a file and not on the heap. */
    public static Message inFile(StorageManager storage, CoreMessage head, byte[] body) throws Exception {
        LargeServerMessage large = storage.createCoreLargeMessage(head.getMessageID(), head);
        try {
            for (int from = 0; from < body.length; from += CHUNK_BYTES) {
                large.addBytes(Arrays.copyOfRange(body, from, Math.min(body.length, from + CHUNK_BYTES)));
            }
        } finally {
            large.releaseResources(true, true);
        }
        return large.toMessage().putLongProperty(Message.HDR_LARGE_BODY_SIZE, body.length);
    }

    /** As Artemis encodes a text, but in pieces, so that a long one is not held a second time. */
    public static void writeText(CoreMessage message, String text) {
        ActiveMQBuffer body = message.getBodyBuffer();
        body.writeByte(DataConstants.NOT_NULL);
        body.writeInt(2 * text.length());
        for (int from = 0; from < text.length(); from += CHUNK_BYTES) {
            body.writeBytes(SimpleString.of(text.substring(from, Math.min(text.length(), from + CHUNK_BYTES)))
                    .getData());
        }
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
