package org.ontobus.broker.artemis;

import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.querying.Conveyor;
import org.ontobus.broker.querying.Result;
import org.ontobus.broker.routing.Outlet;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.Syntax;

/** Does on Artemis what the queries need. */
final class QueryConveyor implements Conveyor {
    private final ActiveMQServer server;
    private final Router<Target> router;
    private final Inbox inbox;
    private final Dispatch dispatch;
    private final LogShelf shelf;
    private @Nullable Transaction transaction;

    QueryConveyor(ActiveMQServer server, Router<Target> router, Inbox inbox, Dispatch dispatch) {
        this.server = server;
        this.router = router;
        this.inbox = inbox;
        this.dispatch = dispatch;
        shelf = Storing.call(() -> new LogShelf(server, Addresses.QUERY_STORE));
    }

    @Override
    public void open(Runnable wake) {
        Storing.run(() -> inbox.open(wake));
    }

    @Override
    public Transport.@Nullable Mail take() {
        Transport.Mail mail = inbox.peek();
        if (mail != null) {
            Storing.run(() -> inbox.acknowledge(transaction()));
        }
        return mail;
    }

    @Override
    public boolean expectsMail() {
        return inbox.expectsMail();
    }

    @Override
    public List<Transport.LogRecord> records() {
        return shelf.records();
    }

    @Override
    public Transport.LogRecord write(long number, byte[] bytes, boolean onHeap) {
        return Storing.call(() -> shelf.write(new Transport.Span("", 0, number, number), bytes, onHeap, transaction()));
    }

    @Override
    public void delete(Transport.LogRecord record) {
        Storing.run(() -> shelf.delete(record, transaction()));
    }

    @Override
    public void publish(Result result) {
        if (!router.subscriptions().anyToRows()) {
            return;
        }
        Outlet<Target> outlet = router.outlet();
        Stamp stamp = result.stamp(outlet.ontology());
        Map<String, Object> properties = result.properties();
        Router.Outcome<Target> outcome = outlet.offer(stamp, Syntax.JSON.mediaType(), properties::get);
        if (!outcome.deliveries().isEmpty() || !outcome.tended().isEmpty()) {
            CoreMessage message = Outgoing.text(result.row().json());
            message.setAddress("queries." + stamp.channel())
                    .setTimestamp(stamp.event().start().toEpochMilli())
                    .setRoutingType(RoutingType.MULTICAST);
            properties.forEach(message::putObjectProperty);
            Storing.run(() -> dispatch.send(new Incoming(message, null, Limits.WIDEST), outcome, transaction(), false));
        }
    }

    @Override
    public void commit() {
        Transaction open = transaction;
        if (open != null) {
            Storing.run(() -> {
                open.commit();
                server.getStorageManager().waitOnOperations();
            });
            transaction = null;
            shelf.afterCommit();
        }
    }

    @Override
    public void abort() {
        Transaction open = transaction;
        transaction = null;
        if (open != null) {
            try {
                Storing.run(() -> inbox.rollBack(open));
            } finally {
                shelf.afterRollback();
            }
        }
    }

    @Override
    public boolean isUp() {
        return server.isActive();
    }

    private Transaction transaction() {
        if (transaction == null) {
            transaction = new TransactionImpl(server.getStorageManager());
        }
        return transaction;
    }
}
