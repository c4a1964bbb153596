package org.ontobus.broker.artemis.correlating;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.replaying.Latecomer;
import org.ontobus.broker.artemis.replaying.ReplaySource;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.artemis.storing.LogShelf;
import org.ontobus.broker.artemis.storing.Storing;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.querying.Conveyor;
import org.ontobus.broker.querying.Result;
import org.ontobus.broker.routing.Outlet;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Syntax;

/** Does on Artemis what the queries need. */
public final class QueryConveyor implements Conveyor, ReplaySource {
    private final ActiveMQServer server;
    private final Router<Target> router;
    private final Inbox inbox;
    private final Dispatch dispatch;
    private final LogShelf shelf;
    private final Round round;
    private final java.util.Queue<Latecomer> waiting = new ConcurrentLinkedQueue<>();
    private final List<Latecomer> served = new ArrayList<>();
    private volatile Runnable wake = () -> {};

    public QueryConveyor(ActiveMQServer server, Router<Target> router, Inbox inbox, Dispatch dispatch) {
        this.server = server;
        this.router = router;
        this.inbox = inbox;
        this.dispatch = dispatch;
        shelf = Storing.call(() -> new LogShelf(server, Addresses.QUERY_STORE));
        round = new Round(server.getStorageManager(), inbox, shelf);
    }

    @Override
    public boolean serves(SubscriptionRecord subscription) {
        return subscription.typeIri().equals(Names.QUERY_RESULT);
    }

    @Override
    public boolean isOwn(Stamp stamp) {
        return stamp.event().type().iri().equals(Names.QUERY_RESULT);
    }

    @Override
    public void begin(Latecomer latecomer) {
        waiting.add(latecomer);
        wake.run();
    }

    @Override
    public @Nullable Newcomer nextNewcomer() {
        Latecomer latecomer = waiting.poll();
        if (latecomer == null) {
            return null;
        }
        served.add(latecomer);
        latecomer.catchUp();
        return new Newcomer(latecomer.subscription().channel(), result -> {
            Stamp stamp = result.stamp(router.ontology());
            Storing.call(() -> latecomer.offer(
                    source(result, stamp, result.properties()), stamp, Syntax.JSON.mediaType(), round.transaction()));
        });
    }

    @Override
    public void open(Runnable onWork) {
        wake = onWork;
        Storing.run(() -> inbox.open(onWork));
    }

    @Override
    public Transport.@Nullable Mail take() {
        Transport.Mail mail = inbox.peek();
        if (mail != null) {
            round.acknowledge();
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
        return round.write(new Transport.Span("", 0, number, number), bytes, onHeap);
    }

    @Override
    public void delete(Transport.LogRecord record) {
        round.delete(record);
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
            Storing.run(() -> dispatch.send(source(result, stamp, properties), outcome, round.transaction(), false));
        }
    }

    @Override
    public void commit() {
        round.commit();
        served.forEach(Latecomer::finish);
        served.clear();
    }

    @Override
    public void abort() {
        waiting.addAll(served);
        served.clear();
        round.abort();
    }

    @Override
    public boolean isUp() {
        return server.isActive();
    }

    /** The message that a publisher of the row would have sent. */
    private static Incoming source(Result result, Stamp stamp, Map<String, Object> properties) {
        CoreMessage message = Outgoing.text(result.row().json());
        message.setAddress("queries." + stamp.channel())
                .setTimestamp(stamp.event().start().toEpochMilli())
                .setRoutingType(RoutingType.MULTICAST);
        properties.forEach(message::putObjectProperty);
        return new Incoming(message, null, Limits.WIDEST);
    }
}
