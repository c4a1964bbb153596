package org.ontobus.broker.artemis.storing;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.HandleStatus;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.correlating.Transport;

/**
 * A queue of events that wait for the rules, the queries or the sorter. Publishers' threads fill it, and it pages when it grows. One
 * thread empties it, to which Artemis hands a bounded number of messages ahead.
 *
 * <pre>
 * body   length:4  what the tap took  the original, as {@link Outgoing#frozen} writes it
 * </pre>
 */
public final class Inbox implements InnerConsumer {
    private static final int WINDOW = 2000;

    private final ActiveMQServer server;
    private final Queue queue;

    private final long id;
    private final BlockingQueue<MessageReference> fetched = new LinkedBlockingQueue<>();
    private volatile Runnable wake = () -> {};
    private volatile boolean full;
    private @Nullable Opened first;

    /** Read only when asked, so that even one whose file is lost can be acknowledged. */
    private static final class Opened implements Transport.Mail {
        private final Message message;
        private byte @Nullable [] body;

        Opened(Message message) {
            this.message = message;
        }

        @Override
        public byte[] taken() {
            return Arrays.copyOfRange(body(), Integer.BYTES, middle());
        }

        @Override
        public byte[] original() {
            return Arrays.copyOfRange(body(), middle(), body().length);
        }

        private int middle() {
            return Integer.BYTES + ByteBuffer.wrap(body()).getInt();
        }

        private byte[] body() {
            if (body == null) {
                body = Bodies.read(message);
            }
            return body;
        }
    }

    public Inbox(ActiveMQServer server, SimpleString address) {
        this.server = server;
        queue = server.locateQueue(address);
        id = server.getStorageManager().generateID();
    }

    /** The body for one event. */
    public static byte[] mail(byte[] taken, byte[] original) {
        return ByteBuffer.allocate(Integer.BYTES + taken.length + original.length)
                .putInt(taken.length)
                .put(taken)
                .put(original)
                .array();
    }

    /** The same with a change to what the tap took. */
    public static byte[] restamped(byte[] mail, UnaryOperator<byte[]> change) {
        int middle = Integer.BYTES + ByteBuffer.wrap(mail).getInt();
        return mail(
                change.apply(Arrays.copyOfRange(mail, Integer.BYTES, middle)),
                Arrays.copyOfRange(mail, middle, mail.length));
    }

    /** It has none of the publisher's headers, so it keeps its place whatever its priority, delay or time to live. */
    public void put(byte[] mail, boolean durable, @Nullable Transaction transaction) throws Exception {
        CoreMessage message = Bodies.message(server.getStorageManager(), queue.getAddress(), mail.length);
        message.setDurable(durable);
        message.getBodyBuffer().writeBytes(mail);
        Bodies.route(server, message, queue, transaction);
    }

    public void open(Runnable onMail) throws Exception {
        wake = onMail;
        queue.addConsumer(this);
        queue.deliverAsync();
    }

    public Transport.@Nullable Mail peek() {
        MessageReference reference = fetched.peek();
        if (first == null && reference != null) {
            first = new Opened(reference.getMessage());
        }
        if (full && fetched.size() <= WINDOW / 2) {
            full = false;
            queue.deliverAsync();
        }
        return first;
    }

    /** After a crash, Artemis takes a while to count what is in the pages. */
    public boolean expectsMail() {
        return backlog() > 0 || queue.getPagingStore().isPaging();
    }

    public long backlog() {
        return queue.getMessageCount();
    }

    public void acknowledge(Transaction transaction) throws Exception {
        queue.acknowledge(transaction, fetched.element());
        fetched.remove();
        first = null;
    }

    /** Rolls back, and has all fetched again, or what comes back would be behind what was fetched since. */
    public void rollBack(Transaction transaction) throws Exception {
        queue.removeConsumer(this);
        try {
            transaction.rollback();
            server.getStorageManager().waitOnOperations();
        } finally {
            first = null;
            for (MessageReference reference = fetched.poll(); reference != null; reference = fetched.poll()) {
                queue.cancel(reference, System.currentTimeMillis());
            }
            open(wake);
        }
    }

    @Override
    public HandleStatus handle(MessageReference reference) {
        if (fetched.size() >= WINDOW) {
            full = true;
            wake.run();
            return HandleStatus.BUSY;
        }
        reference.handled();
        fetched.add(reference);
        return HandleStatus.HANDLED;
    }

    @Override
    public void proceedDeliver(MessageReference reference) {
        wake.run();
    }

    @Override
    public List<MessageReference> getDeliveringMessages() {
        return List.of();
    }

    @Override
    public String toManagementString() {
        return "the node itself";
    }

    @Override
    public void disconnect() {
        // It has no connection.
    }

    @Override
    public long sequentialID() {
        return id;
    }
}
