package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.broker.Warnings.DROP;
import static org.ontobus.broker.Warnings.FOLLOW;
import static org.ontobus.broker.Warnings.SCHEMAS;
import static org.ontobus.broker.Warnings.START;
import static org.ontobus.broker.Warnings.TOPIC;
import static org.ontobus.broker.Warnings.active;
import static org.ontobus.broker.Warnings.at;
import static org.ontobus.broker.Warnings.cancels;
import static org.ontobus.broker.Warnings.mark;
import static org.ontobus.broker.Warnings.supersedes;
import static org.ontobus.broker.Warnings.until;
import static org.ontobus.broker.Warnings.upTo;
import static org.ontobus.broker.Warnings.warning;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.broker.status.Listing;

/** Holds a real node against {@link LifeModel}, step by step. */
class LifecyclePropertyTest {
    private static final int STEPS = 400;
    private static final List<String> PUBLISHERS = List.of("ann", "bob");

    private final LifeModel model = new LifeModel();
    private final AtomicReference<Instant> now = new AtomicReference<>(at(0));
    private final Map<LifeModel.Subscriber, MessageConsumer> consumers = new HashMap<>();
    private final Map<String, Connection> publishers = new HashMap<>();
    private final Map<String, Session> sessions = new HashMap<>();
    private final Deque<LifeModel.Published> delayed = new ArrayDeque<>();
    private final Deque<Open> open = new ArrayDeque<>();
    private final List<LifeModel.Published> written = new ArrayList<>();
    private final Set<Character> seen = new HashSet<>();
    private Random random;
    private TestNode bus;
    private Session reading;

    private record Open(LifeModel.Published event, Session session, List<LifeModel.Subscriber> audience) {}

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("lifecycle.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everySubscriberGetsWhatAPlainModelOwesIt(long seed, @TempDir Path data) throws Exception {
        random = new Random(seed);
        try (TestNode started = new TestNode(Node.builder(data).schemas(SCHEMAS).clock(now::get))) {
            bus = started;
            // Without a buffer, an event is delivered when it is read.
            reading = bus.connect("?consumerWindowSize=0", "reader").createSession();
            for (String name : PUBLISHERS) {
                publishers.put(name, bus.connect("?blockOnNonDurableSend=true", name));
                sessions.put(name, publishers.get(name).createSession());
            }
            join(new LifeModel.Subscriber(3, false, true, false));
            for (int step = 0; step < STEPS; step++) {
                step();
            }
            for (LifeModel.Subscriber subscriber : model.subscribers) {
                read(subscriber);
            }
            assertThat(active(bus.node))
                    .containsExactlyInAnyOrderElementsOf(model.active().stream()
                            .map(LifeModel.Published::name)
                            .toList());
            assertThat(seen).contains('*', '+', 'e');
            assertThat(bus.node.status().lifecycle().expired()).isPositive();
            assertThat(bus.node.status().lifecycle().withheld()).isPositive();
        }
    }

    private void step() throws Exception {
        int dice = random.nextInt(100);
        LifeModel.Subscriber some = model.subscribers.get(random.nextInt(model.subscribers.size()));
        if (dice < 45) {
            send(write());
        } else if (dice < 55) {
            delayed.add(write());
        } else if (dice < 64 && !delayed.isEmpty()) {
            send(delayed.remove());
        } else if (dice < 72 && !open.isEmpty()) {
            settle(open.remove());
        } else if (dice < 80) {
            now.set(at(++model.minute));
        } else if (dice < 90) {
            join(new LifeModel.Subscriber(
                    random.nextInt(5), random.nextInt(3) > 0, random.nextBoolean(), random.nextBoolean()));
        } else {
            read(some);
            if (model.subscribers.size() > 8 && model.subscribers.indexOf(some) > 0) {
                model.subscribers.remove(some);
                consumers.remove(some).close();
            }
        }
    }

    /** Mostly it is the publisher of an event who ends it. */
    private LifeModel.Published write() {
        LifeModel.Published target = written.isEmpty() || random.nextBoolean()
                ? null
                : written.get(Math.max(0, written.size() - 1 - random.nextInt(5)));
        LifeModel.Published event = new LifeModel.Published(
                "e" + written.size(),
                target == null || random.nextInt(6) == 0 ? PUBLISHERS.get(random.nextInt(2)) : target.publisher(),
                random.nextInt(6),
                random.nextInt(5) == 0 ? 0 : Math.max(1, model.minute + random.nextInt(8)),
                target == null ? "" : target.name(),
                target != null && random.nextInt(3) == 0);
        written.add(event);
        return event;
    }

    private void send(LifeModel.Published event) throws JMSException {
        model.send(event);
        boolean transacted = random.nextInt(6) == 0;
        Session session = transacted
                ? publishers.get(event.publisher()).createSession(Session.SESSION_TRANSACTED)
                : sessions.get(event.publisher());
        String text = warning(
                event.name(),
                event.level(),
                event.expires() == 0 ? "" : until(event.expires()),
                event.ends().isEmpty() ? "" : event.cancels() ? cancels(event.ends()) : supersedes(event.ends()));
        try (MessageProducer producer = session.createProducer(session.createTopic(TOPIC))) {
            producer.setDeliveryMode(random.nextBoolean() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT);
            producer.send(session.createTextMessage(text));
        }
        if (transacted) {
            // A send in a transaction does not wait, and this question is answered after it.
            session.createBrowser(session.createQueue("ontobus.dead")).close();
            open.add(new Open(event, session, List.copyOf(model.subscribers)));
        } else {
            model.commit(event, model.subscribers);
        }
    }

    /** What is replayed out of turn has no order with later events, so the model waits for it. */
    private void settle(Open transaction) throws JMSException {
        awaitExtras();
        if (random.nextInt(4) == 0) {
            transaction.session.rollback();
        } else {
            transaction.session.commit();
            model.commit(transaction.event, transaction.audience);
        }
        transaction.session.close();
        awaitExtras();
    }

    private void awaitExtras() {
        TestGrid.eventually(() -> {
            LifecycleStatus status = bus.node.status(Listing.NONE).lifecycle();
            assertThat(status.replayed() + status.followed()).isEqualTo(model.extras);
            assertThat(status.starting() + status.backlog()).isZero();
        });
    }

    private void join(LifeModel.Subscriber subscriber) throws JMSException {
        String selector = "level >= " + subscriber.least
                + (subscriber.start ? " AND " + START : "")
                + (subscriber.follow ? " AND " + FOLLOW : "")
                + (subscriber.drop ? " AND " + DROP : "");
        Topic topic = reading.createTopic(TOPIC);
        consumers.put(
                subscriber,
                random.nextBoolean()
                        ? reading.createConsumer(topic, selector)
                        : reading.createSharedConsumer(topic, "s" + random.nextLong(), selector));
        model.join(subscriber);
    }

    private void read(LifeModel.Subscriber subscriber) throws JMSException {
        List<String> got = upTo(consumers.get(subscriber), mark(bus.session));
        List<String> owed = model.read(subscriber);
        got.forEach(name -> seen.add(name.charAt(0)));
        assertThat(got.stream().map(name -> owed.contains("?" + name.substring(1)) ? "?" + name.substring(1) : name))
                .containsExactlyElementsOf(owed);
    }
}
