package org.ontobus.broker.artemis.publishing;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.impl.journal.LargeServerMessageImpl;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.utils.collections.LinkedListIterator;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.protocols.Protocols;
import org.ontobus.broker.artemis.replaying.Replayer;
import org.ontobus.broker.artemis.replaying.Rewriting;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.broker.artemis.storing.Storing;
import org.ontobus.broker.lifecycle.Kept;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.lifecycle.Wire;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Sieve;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Versions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the last retained MQTT publication of each topic, and sends a new MQTT subscription those of its events that match. Safe for any
 * thread.
 *
 * <pre>
 * body   format:1  count:4  (vitals  kept event)...
 * </pre>
 */
public final class Retained {
    private static final Logger LOG = LoggerFactory.getLogger(Retained.class);
    private static final byte FORMAT = 1;
    private static final int MOST_TOPICS = 10_000;
    private static final long MOST_BYTES = Footprint.ofStore(64 << 20);

    private final EventServer server;
    private final Subscriptions<Target> subscriptions;
    private final Dispatch dispatch;
    private final Outgoing outgoing;
    private final Queue queue;

    /** The oldest first. */
    private final Map<String, Message> byTopic = new LinkedHashMap<>();

    private long dropped;

    public Retained(EventServer server, Subscriptions<Target> subscriptions, Dispatch dispatch) {
        this.server = server;
        this.subscriptions = subscriptions;
        this.dispatch = dispatch;
        outgoing = new Outgoing(server.getStorageManager());
        queue = Objects.requireNonNull(server.locateQueue(Addresses.RETAINED));
        List<Message> stored = new ArrayList<>();
        queue.flushExecutor();
        try (LinkedListIterator<MessageReference> all = queue.browserIterator()) {
            all.forEachRemaining(reference -> stored.add(reference.getMessage()));
        }
        for (Message message : stored) {
            Versions.require("a retained event", Bodies.read(message)[0] & 0xff, FORMAT);
            replace(message);
        }
    }

    /** It takes the last one's place when the transaction commits. */
    void keep(Incoming source, List<Router.Accepted> events, Transaction transaction) throws Exception {
        byte[] body = new Wire()
                .small(FORMAT)
                .list(
                        events,
                        (out, each) -> Vitals.of(
                                        each.stamp(), Life.of(each.stamp().event()), 0, 0)
                                .write(out)
                                .bytes(new Kept(each.stamp(), outgoing.frozen(source, each.stamp(), each.mediaType()))
                                        .pack(true)))
                .done();
        CoreMessage message = Bodies.message(server.getStorageManager(), Addresses.RETAINED, body.length);
        message.setDurable(true).putStringProperty(Outgoing.TOPIC, source.address());
        message.getBodyBuffer().writeBytes(body);
        Message stored = LargeServerMessageImpl.checkLargeMessage(message, server.getStorageManager());
        RoutingContext context = new RoutingContextImpl(transaction);
        context.addQueue(Addresses.RETAINED, queue);
        server.getPostOffice().processRoute(stored, context, false);
        transaction.addOperation(new TransactionOperationAbstract() {
            @Override
            public void afterCommit(Transaction committed) {
                replace(stored);
            }
        });
    }

    /** For whoever may publish what is kept there. The document's own event is the first. */
    synchronized void clear(String topic, User user) {
        ByteBuffer in = read(topic);
        boolean any = in.hasRemaining() && in.get() == FORMAT && in.getInt() > 0;
        if (!user.mayAll(Right.PUBLISH)
                && !(any
                        ? user.may(
                                Right.PUBLISH, String.join(" ", Vitals.read(in).types()))
                        : user.mayAny(Right.PUBLISH))) {
            throw user.refusal(Right.PUBLISH, "what is retained on " + topic);
        }
        clear(topic);
    }

    private synchronized void clear(String topic) {
        delete(byTopic.remove(topic));
    }

    public void send(SimpleString name) {
        Member<Target> member = subscriptions.memberOf(name.toString());
        if (member == null) {
            return;
        }
        Sieve<Member<Target>> sieve = subscriptions.sieve();
        Replayer.admit(sieve, member, member);
        for (String topic : topics()) {
            try {
                send(read(topic), sieve);
            } catch (Exception e) {
                subscriptions.miss(member, "a retained event could not be sent: " + e.getMessage());
            }
        }
    }

    private void send(ByteBuffer in, Sieve<Member<Target>> sieve) throws Exception {
        if (!in.hasRemaining()) {
            return;
        }
        in.get(); // The format was checked at the start.
        for (int count = in.getInt(); count > 0; count--) {
            Vitals vitals = Vitals.read(in);
            byte[] packed = Wire.bytes(in);
            if (sieve.mayWant(vitals.types())) {
                Kept kept = Kept.unpack(vitals, packed, sieve.ontology());
                for (Member<Target> member :
                        sieve.match(kept.stamp(), Replayer.properties(kept), subscriptions::miss)) {
                    deliver(kept, member);
                }
            }
        }
    }

    private void deliver(Kept kept, Member<Target> member) throws Exception {
        Format format = member.recipient().format(member.format(), () -> Disclosure.in(Replayer.properties(kept)));
        Rewriting.Written written = Rewriting.write(kept.stamp(), format);
        CoreMessage message = Outgoing.thawed(kept.message(), written.mediaType(), written.body());
        if (!message.isExpired()) {
            Protocols.markRetained(message);
            dispatch.deliver(List.of(member.queue()), to -> outgoing.fresh(message, to), null, false);
        }
    }

    private synchronized List<String> topics() {
        return List.copyOf(byTopic.keySet());
    }

    /** Empty if it has been cleared meanwhile. */
    private synchronized ByteBuffer read(String topic) {
        Message message = byTopic.get(topic);
        return ByteBuffer.wrap(message == null ? new byte[0] : Bodies.read(message));
    }

    private synchronized void replace(Message message) {
        String topic = message.getStringProperty(Outgoing.TOPIC);
        clear(topic);
        byTopic.put(topic, message);
        while (byTopic.size() > MOST_TOPICS || (byTopic.size() > 1 && queue.getPersistentSize() > MOST_BYTES)) {
            clear(byTopic.keySet().iterator().next());
            if (Long.bitCount(++dropped) == 1) {
                LOG.warn("too many events are retained; the oldest {} have been dropped", dropped);
            }
        }
    }

    private void delete(@Nullable Message message) {
        if (message != null) {
            Storing.run(() -> queue.deleteReference(message.getMessageID()));
        }
    }
}
