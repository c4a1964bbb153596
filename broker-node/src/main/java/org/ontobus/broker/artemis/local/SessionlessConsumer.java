package org.ontobus.broker.artemis.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.HandleStatus;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.delivering.Screening;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.broker.artemis.storing.InnerConsumer;
import org.ontobus.broker.local.Delivered;
import org.ontobus.broker.local.LocalSubscription;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Consumes a subscription's queue inside the node. It gives nothing back, so Artemis never counts a redelivery. */
final class SessionlessConsumer implements LocalSubscription, InnerConsumer {
    /** What it has fetched is beyond the reach of limits and purges, so a durable one takes one event at a time. */
    private static final int WINDOW = 256;

    private static final long WINDOW_BYTES = 1 << 20;
    /** On a copy that was given up, the id of the first delivery. */
    static final String DELIVERY = "ob_delivery";

    private final Sessionless client;
    private final EventServer server;
    private final User owner;
    private final Queue queue;
    private final GivenUp dead;
    private final long id;
    private final BlockingQueue<MessageReference> fetched = new LinkedBlockingQueue<>();
    private final LongAdder givenUp = new LongAdder();
    private volatile Runnable wake = () -> {};
    private volatile boolean ended;

    SessionlessConsumer(Sessionless client, User owner, Queue queue) {
        this.client = client;
        this.server = client.server();
        this.owner = owner;
        this.queue = queue;
        dead = new GivenUp(client, owner, queue);
        id = server.getStorageManager().generateID();
    }

    @Override
    public void onChange(Runnable value) {
        wake = value;
    }

    @Override
    public @Nullable Delivered peek() {
        for (MessageReference first = fetched.peek(); first != null && !ended; first = fetched.peek()) {
            Message message = first.getMessage();
            if (message.isExpired() || client.handover().skips(queue, message)) {
                settle(AckReason.EXPIRED);
            } else if (mayRead(owner, message)) {
                return delivered(message);
            } else if (queue.isDurable()) {
                giveUp("the subscription's owner has lost the right to read it");
            } else {
                settle(AckReason.KILLED);
                givenUp.increment();
            }
        }
        return null;
    }

    @Override
    public void acknowledge() {
        settle(AckReason.NORMAL);
    }

    @Override
    public int countFailure() {
        MessageReference first = fetched.element();
        first.incrementDeliveryCount();
        return client.stored(() -> {
            if (first.getMessage().isDurable() && queue.isDurable() && !first.isPaged()) {
                server.getStorageManager().updateDeliveryCount(first);
            }
            return first.getDeliveryCount();
        });
    }

    @Override
    public void giveUp(String reason) {
        MessageReference first = fetched.element();
        dead.add(first, deliveryId(first.getMessage()), reason);
        fetched.remove();
        givenUp.increment();
        queue.deliverAsync();
    }

    @Override
    public void visitDead(User user, Consumer<Supplier<Delivered>> visitor) {
        dead.browse(message -> {
            if (mayRead(user, message)) {
                visitor.accept(() -> delivered(message));
            }
        });
    }

    @Override
    public long clearDead(boolean again) {
        return dead.clear(again);
    }

    @Override
    public long backlog() {
        return queue.getMessageCount();
    }

    @Override
    public long dropped() {
        return client.backlogs().load(queue).dropped();
    }

    @Override
    public long givenUp() {
        return givenUp.sum();
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public void remove() {
        boolean gone = ended;
        ended = true;
        client.stored(() -> {
            queue.removeConsumer(this);
            while (!fetched.isEmpty()) {
                queue.acknowledge(fetched.remove());
            }
            if (!gone && queue.equals(server.locateQueue(queue.getName()))) {
                server.destroyQueue(queue.getName(), null, false, true);
            }
            return this;
        });
    }

    @Override
    public HandleStatus handle(MessageReference reference) {
        int count = fetched.size();
        if (ended
                || (count > 0 && (queue.isDurable() || count >= WINDOW || queue.getDeliveringSize() >= WINDOW_BYTES))) {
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
        return List.copyOf(fetched);
    }

    @Override
    public String toManagementString() {
        return "the node's HTTP port";
    }

    /** Its queue is being deleted. */
    @Override
    public void disconnect() {
        ended = true;
        wake.run();
    }

    @Override
    public long sequentialID() {
        return id;
    }

    /** The owner may have lost a right since the event was matched. */
    private boolean mayRead(User user, Message message) {
        return Screening.mayHave(
                user, Right.SUBSCRIBE, message, client.subscriptions().ontology());
    }

    private void settle(AckReason reason) {
        try {
            queue.acknowledge(fetched.remove(), reason, null);
        } catch (Exception e) {
            throw new RefusedException(Code.UNAVAILABLE, "an event could not be acknowledged: " + e.getMessage());
        }
        if (fetched.isEmpty()) {
            queue.deliverAsync();
        }
    }

    private String deliveryId(Message message) {
        String kept = message.getStringProperty(DELIVERY);
        return kept != null
                ? kept
                : new Digest()
                        .add(server.getNodeID().toString())
                        .add(queue.getID() + " " + message.getMessageID())
                        .hex(32);
    }

    private Delivered delivered(Message message) {
        SortedMap<String, Object> properties = new TreeMap<>();
        for (SimpleString name : message.getPropertyNames()) {
            Object value = message.getObjectProperty(name);
            // Artemis' own begin with an underscore.
            if (value != null && !(value instanceof byte[]) && !name.toString().startsWith("_")) {
                properties.put(name.toString(), value instanceof SimpleString ? value.toString() : value);
            }
        }
        properties.remove(DELIVERY);
        byte[] body = Bodies.read(message);
        boolean text = message.toCore().getType() == Message.TEXT_TYPE;
        if (text) {
            SimpleString characters = SimpleString.readNullableSimpleString(Unpooled.wrappedBuffer(body));
            body = Objects.toString(characters, "").getBytes(UTF_8);
        }
        return new Delivered(deliveryId(message), body, text, properties);
    }
}
