package org.ontobus.broker.artemis.clustering;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.impl.journal.LargeServerMessageImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Wires;

/** The store-and-forward queue that Artemis' bridge to one node empties. Safe for any thread. */
public final class Link {
    /** Each node sends to an address of its own below this, so that each link has its own record of duplicates. */
    static final String ADDRESSES = "ontobus.grid";

    private static final byte SIGNAL_PRIORITY = 9;
    private static final int MOST_SIGNALS = 1000;
    private static final int HEADER_BYTES = 512;
    private static final byte[] NO_QUEUES = {};

    private final ActiveMQServer server;
    private final Queue queue;
    private final SimpleString address;
    private final SimpleString routeHeader;
    private final AtomicInteger signals = new AtomicInteger();
    private final LongAdder sent = new LongAdder();
    private final LongAdder received = new LongAdder();

    Link(ActiveMQServer server, Queue queue) {
        this.server = server;
        this.queue = queue;
        address = SimpleString.of(ADDRESSES + "." + server.getNodeID());
        routeHeader = Message.HDR_ROUTE_TO_IDS.concat(queue.getName());
    }

    /** The highest priority is kept for signals, so that no backlog holds them up. */
    public static boolean isSignal(Message message) {
        return message.getPriority() == SIGNAL_PRIORITY;
    }

    public Queue queue() {
        return queue;
    }

    /** Queues a body of about so many bytes, as persistent and as urgent as {@code like}. */
    public void put(int bytes, Consumer<ActiveMQBuffer> body, Message like, @Nullable Transaction transaction)
            throws Exception {
        CoreMessage message = message(bytes, body);
        message.setDurable(like.isDurable()).setPriority((byte) Math.min(like.getPriority(), SIGNAL_PRIORITY - 1));
        RoutingContext context = new RoutingContextImpl(transaction);
        context.addQueue(queue.getAddress(), queue);
        server.getPostOffice()
                .processRoute(
                        LargeServerMessageImpl.checkLargeMessage(message, server.getStorageManager()), context, false);
    }

    /** It goes straight into the queue, since routing would page it behind the backlog. */
    boolean signal(byte[] bytes) {
        if (signals.incrementAndGet() > MOST_SIGNALS) {
            signals.decrementAndGet();
            return false;
        }
        CoreMessage message = message(bytes.length, body -> body.writeBytes(bytes));
        message.setDurable(false).setPriority(SIGNAL_PRIORITY);
        MessageReference reference = MessageReference.Factory.createReference(message, queue);
        queue.refUp(reference);
        queue.addTail(reference, false);
        return true;
    }

    /** Makes room for another signal, in place of one that this transaction takes off the queue. */
    public void dropSignal(Transaction transaction) {
        transaction.addOperation(new TransactionOperationAbstract() {
            @Override
            public void afterCommit(Transaction committed) {
                signals.decrementAndGet();
            }
        });
    }

    void confirmed(MessageReference reference) {
        if (!reference.isPaged() && isSignal(reference.getMessage())) {
            signals.decrementAndGet();
        } else {
            sent.increment();
        }
    }

    void received() {
        received.increment();
    }

    Wires.Traffic traffic() {
        int before = signals.get();
        long backlog = Math.max(0, queue.getMessageCount() - Math.max(before, signals.get()));
        return new Wires.Traffic(backlog, backlog == 0 ? 0 : queue.getPersistentSize(), sent.sum(), received.sum());
    }

    private CoreMessage message(int bytes, Consumer<ActiveMQBuffer> body) {
        CoreMessage message = new CoreMessage(server.getStorageManager().generateID(), bytes + HEADER_BYTES);
        message.setType(Message.BYTES_TYPE);
        message.setAddress(address).setRoutingType(RoutingType.MULTICAST);
        // The bridge insists on this header. The targets are in the body.
        message.putExtraBytesProperty(routeHeader, NO_QUEUES);
        body.accept(message.getBodyBuffer());
        return message;
    }
}
