package org.ontobus.broker.artemis.correlating;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.logging.LogRecord;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.artemis.storing.LogShelf;
import org.ontobus.broker.artemis.storing.Storing;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.routing.Outlet;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.correlation.deriving.Derived;
import org.ontobus.correlation.running.Sink;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;

/** Does on Artemis what the rules need. */
public final class RuleTransport implements Transport {
    /** What a message weighs beside its body. */
    private static final int MESSAGE_BYTES = 1024;

    private final ActiveMQServer server;
    private final Router<Target> router;
    private final Inbox inbox;
    private final Outgoing outgoing;
    private final Dispatch dispatch;
    private final LogShelf shelf;
    private final Traces traces = new Traces();
    private @Nullable Mail traced;

    public RuleTransport(
            ActiveMQServer server, Router<Target> router, Inbox inbox, Outgoing outgoing, Dispatch dispatch) {
        this.server = server;
        this.router = router;
        this.inbox = inbox;
        this.outgoing = outgoing;
        this.dispatch = dispatch;
        shelf = Storing.call(() -> new LogShelf(server, Addresses.LOGS));
    }

    @Override
    public void open(Runnable wake) {
        Storing.run(() -> inbox.open(wake));
    }

    @Override
    public @Nullable Mail peek() {
        Mail mail = inbox.peek();
        if (mail != null && !mail.equals(traced)) {
            try {
                traces.note(mail.original());
            } catch (RuntimeException damaged) {
                // The rules tell of that, if they need it.
            }
        }
        traced = mail;
        return mail;
    }

    @Override
    public boolean expectsMail() {
        return inbox.expectsMail();
    }

    @Override
    public List<LogRecord> logRecords() {
        return shelf.records();
    }

    @Override
    public Work begin() {
        return new Batch();
    }

    @Override
    public boolean isUp() {
        return server.isActive();
    }

    @Override
    public long backlog() {
        return inbox.backlog();
    }

    @Override
    public long lateDropped() {
        Queue late = isUp() ? server.locateQueue(Addresses.LATE) : null;
        return late == null ? 0 : late.getMessagesReplaced();
    }

    private final class Batch implements Work {
        private Outlet<Target> outlet = router.outlet();
        private final Round round = new Round(server.getStorageManager(), inbox, shelf);
        private long size;

        @Override
        public Ontology follow() {
            outlet = router.outlet();
            return outlet.ontology();
        }

        @Override
        public void acknowledge() {
            round.acknowledge();
        }

        @Override
        public void publish(Derived derived) {
            Incoming source = source(derived);
            for (Event event : derived.events()) {
                Router.Outcome<Target> outcome =
                        outlet.route(stamp(event, derived), derived.mediaType(), source::property);
                int messages = outcome.deliveries().size()
                        + outcome.tapped().size()
                        + outcome.tended().size();
                if (messages > 0) {
                    Storing.run(() -> dispatch.send(source, outcome, round.transaction(), false));
                    size += messages * (MESSAGE_BYTES + 2L * derived.document().length);
                }
            }
        }

        @Override
        public void late(Sink.Late late) {
            Derived derived = late.derived();
            byte[] original = derived == null ? late.original() : frozen(derived, late.id());
            Storing.run(() -> server.getPostOffice()
                    .route(outgoing.late(original, late), new RoutingContextImpl(round.transaction()), false));
            size += MESSAGE_BYTES + original.length;
        }

        @Override
        public LogRecord write(Span span, byte[] bytes, boolean onHeap) {
            return round.write(span, bytes, onHeap);
        }

        @Override
        public void delete(LogRecord record) {
            round.delete(record);
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public void commit() {
            round.commit();
        }

        @Override
        public void abort() {
            round.abort();
        }

        private byte[] frozen(Derived derived, String id) {
            Event event = derived.events().stream()
                    .filter(each -> each.id().equals(id))
                    .findFirst()
                    .orElseThrow();
            return outgoing.frozen(source(derived), stamp(event, derived), derived.mediaType());
        }

        private Stamp stamp(Event event, Derived derived) {
            return new Stamp(event, "", derived.rule(), outlet.ontology().version(), derived.rule(), null)
                    .with(router.disclosureOf(event, derived.rule()));
        }
    }

    /** The message that a publisher of the event would have sent. */
    private Incoming source(Derived derived) {
        Event event = derived.events().get(0);
        CoreMessage message = Outgoing.text(new String(derived.document(), UTF_8));
        message.setAddress("events." + event.type().name())
                .setTimestamp(event.arrival().toEpochMilli())
                .setRoutingType(RoutingType.MULTICAST);
        traces.carry(derived, message);
        return new Incoming(message, null, Limits.WIDEST);
    }
}
