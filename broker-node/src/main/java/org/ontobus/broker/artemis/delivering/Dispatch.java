package org.ontobus.broker.artemis.delivering;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Backlogs;
import org.ontobus.broker.artemis.bounding.Targets;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.hermes.ReplyTo;
import org.ontobus.broker.querying.Wrapping;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Tap;
import org.ontobus.correlation.queries.talking.Timeline;

/** Hands what an event gives rise to to the queues, destinations, rules and links that want it. Safe for any thread. */
public final class Dispatch {

    public final Inbox queryInbox;

    private final Timeline timeline;
    private final EventServer server;
    private final Backlogs backlogs;
    private final Outgoing outgoing;
    private final ReplyDestinations replies;
    private final Inbox inbox;
    private final Shipping shipping;
    private final SecondCopies copies;
    private final Lives lives;

    /** Makes a fresh copy of a delivery: for the queues, or else for a destination. */
    public interface Copier {
        Message copy(@Nullable ReplyTo destination) throws Exception;
    }

    public Dispatch(
            EventServer server,
            Backlogs backlogs,
            Outgoing outgoing,
            ReplyDestinations replies,
            Inbox inbox,
            Shipping shipping,
            SecondCopies copies,
            Timeline timeline,
            Lives lives) {
        this.lives = lives;
        this.timeline = timeline;
        queryInbox = new Inbox(server, Addresses.QUERY_INBOX);
        this.copies = copies;
        this.backlogs = backlogs;
        this.server = server;
        this.outgoing = outgoing;
        this.replies = replies;
        this.inbox = inbox;
        this.shipping = shipping;
    }

    public void send(
            Incoming incoming, Router.Outcome<Target> outcome, @Nullable Transaction transaction, boolean direct)
            throws Exception {
        send(incoming, new Consignment(outcome), transaction, direct);
    }

    /**
     * Whether a persistent event can do without a transaction. Several messages need one to be stored whole, and one that
     * is not stored would overtake those before it that wait for the disk.
     */
    public boolean takesOneStoredMessage(Consignment consignment) {
        if (!consignment.tended.isEmpty()) {
            return false;
        }
        int here = 0;
        Set<UUID> links = new HashSet<>();
        for (Consignment.Lot lot : consignment.lots) {
            if (!lot.near.isEmpty()) {
                if (!lot.isOneStoredMessage()) {
                    return false;
                }
                here++;
            }
            lot.far.keySet().forEach(node -> links.add(shipping.way(node)));
        }
        for (Tap.Taken taken : consignment.tapped) {
            for (Tap.Share share : taken.shares()) {
                if (share.node().equals(shipping.self())) {
                    here++;
                } else {
                    links.add(shipping.way(share.node()));
                }
            }
        }
        return here + links.size() <= 1;
    }

    public void send(Incoming incoming, Consignment consignment, @Nullable Transaction transaction, boolean direct)
            throws Exception {
        List<Piece> pieces = new ArrayList<>();
        if (!consignment.tended.isEmpty()) {
            pieces.addAll(lives.publish(incoming, consignment.tended, transaction));
        }
        for (Consignment.Lot lot : consignment.lots) {
            if (!lot.near.isEmpty() && lot.near.get(0) instanceof Target.Feed) {
                // The nodes that run the queries catch a second copy, wherever it has come in.
                queryInbox.put(
                        Inbox.mail(
                                ByteBuffer.allocate(Long.BYTES)
                                        .putLong(timeline.next())
                                        .array(),
                                Wrapping.wrap(lot.delivery)),
                        incoming.message().isDurable(),
                        transaction);
            } else if (!lot.near.isEmpty() && copies.isFirst(lot.delivery.mark(), transaction)) {
                deliver(lot.near, to -> outgoing.delivery(incoming, lot.delivery, to), transaction, direct);
            }
            if (!lot.far.isEmpty()) {
                pieces.add(new Piece(
                        Piece.Kind.DELIVERY, lot.far, outgoing.packed(incoming, lot.delivery), lot.delivery.mark()));
            }
        }
        for (Tap.Taken taken : consignment.tapped) {
            byte[] original = outgoing.frozen(incoming, taken.stamp(), taken.mediaType());
            String mark = taken.stamp().mark("rules");
            for (Tap.Share share : taken.shares()) {
                byte[] mail = Inbox.mail(share.bytes(), original);
                if (!share.node().equals(shipping.self())) {
                    pieces.add(new Piece(Piece.Kind.RULES, Map.of(share.node(), List.of()), mail, mark));
                } else if (copies.isFirst(mark, transaction)) {
                    inbox.put(mail, incoming.message().isDurable(), transaction);
                }
            }
        }
        if (!pieces.isEmpty()) {
            shipping.ship(pieces, incoming.message(), transaction);
        }
    }

    /** This node's queues share one copy. A destination gets its own, once, however many of its subscriptions match. */
    public void deliver(List<Target> targets, Copier copier, @Nullable Transaction transaction, boolean direct)
            throws Exception {
        RoutingContext context = new RoutingContextImpl(transaction);
        Set<ReplyTo> served = new HashSet<>();
        Message message = null;
        for (Target target : targets) {
            if (target instanceof Target.Bound bound) {
                Queue queue = bound.queue().getQueue();
                long bytes = queue.getPersistentSize();
                if (backlogs.takes(target, queue, bytes, transaction)) {
                    message = message == null ? copier.copy(null) : message;
                    SimpleString spool = server.spools.storeFor(queue, bytes);
                    if (spool == null || !isOpen(queue)) {
                        bound.queue().route(message, context);
                    } else if (message.isLargeMessage()) {
                        // The body's file is deleted with the page that names it, whoever else needs it.
                        RoutingContext own = new RoutingContextImpl(transaction);
                        own.addQueue(spool, queue);
                        server.getPostOffice().processRoute(copier.copy(null), own, direct);
                    } else {
                        context.addQueue(spool, queue);
                    }
                }
            } else if (target instanceof Target.Reply reply && served.add(reply.destination())) {
                Queue queue = Targets.queue(server, target);
                if (queue == null || backlogs.takes(target, queue, queue.getPersistentSize(), transaction)) {
                    replies.send(copier.copy(reply.destination()), reply.destination(), transaction, direct);
                }
            }
        }
        if (message == null) {
            return;
        }
        if (context.getQueueCount() > 0) {
            server.getPostOffice().processRoute(message, context, direct);
        } else {
            discard(message);
        }
    }

    /** Whether Artemis would route to it. */
    private static boolean isOpen(Queue queue) {
        return queue.isEnabled() && (!queue.isPurgeOnNoConsumers() || queue.getConsumerCount() > 0);
    }

    public static void discard(Message message) throws Exception {
        if (message instanceof LargeServerMessage large) {
            large.deleteFile();
        }
    }
}
