package org.ontobus.benchmarks.lifecycle;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.broker.Node;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.status.Listing;

/** A node with a publisher, and plain subscribers that keep up, each wanting its own area. */
final class Office implements AutoCloseable {
    static final int SUBSCRIBERS = 100;
    static final int BATCH = 100;

    /** The active events are spread over so many areas, beyond those of the plain subscribers. */
    static final int AREAS = 10_000;

    private static final String TOPIC = "events.Warning";
    private static final int IN_FLIGHT = 2000;
    private static final int PATIENCE_SECONDS = 120;

    final Node node;

    private final ActiveMQConnectionFactory factory;
    private final Connection connection;
    private final Session plain;
    private final Session transacted;
    private final Semaphore room = new Semaphore(IN_FLIGHT);
    private final AtomicLong strays = new AtomicLong();
    private long sent;

    /** How events are sent. */
    enum Sending {
        FLEETING("non-persistent"),
        BATCHED("persistent, " + BATCH + " to a transaction");

        final String description;

        Sending(String description) {
            this.description = description;
        }
    }

    /** The times that a subscription took to be made, and to get its replay. */
    record Started(Duration call, Duration replay) {}

    Office(Path data, int active) throws JMSException {
        node = Node.builder(data)
                .schemas(Resources.schemas(Office.class, "warning.xsd", "warning.ttl"))
                .active(new Capacity(active, Long.MAX_VALUE))
                .port(0)
                .httpPort(0)
                .start();
        factory = new ActiveMQConnectionFactory(node.url());
        connection = factory.createConnection();
        Session receiving = connection.createSession(Session.DUPS_OK_ACKNOWLEDGE);
        for (int each = 0; each < SUBSCRIBERS; each++) {
            int area = each;
            receiving
                    .createSharedDurableConsumer(receiving.createTopic(TOPIC), "area-" + area, "area = " + area)
                    .setMessageListener(message -> arrive(area, message));
        }
        connection.start();
        plain = connection.createSession();
        transacted = connection.createSession(Session.SESSION_TRANSACTED);
    }

    /** Adds subscriptions with all three options, which nothing matches. */
    void addFollowers(int count) throws JMSException {
        for (int i = 1; i <= count; i++) {
            var unused = plain.createConsumer(
                    plain.createTopic(TOPIC),
                    "area = " + -i + " AND ob_start = 'active' AND ob_follow = true AND ob_expired = 'drop'");
        }
    }

    void fill(int count) throws JMSException {
        try (MessageProducer producer = transacted.createProducer(transacted.createTopic(TOPIC))) {
            for (int i = 1; i <= count; i++) {
                producer.send(warning(transacted, SUBSCRIBERS + i % AREAS, true));
                if (i % BATCH == 0 || i == count) {
                    transacted.commit();
                }
            }
        }
        if (node.status(Listing.NONE).lifecycle().active() != count) {
            throw new CheckFailure("not all of " + count + " events are active");
        }
    }

    /** Publishes for so long, and returns how many events a second reached the plain subscribers. */
    double rate(Sending how, boolean expiring, Duration time) throws JMSException, InterruptedException {
        Session session = how == Sending.BATCHED ? transacted : plain;
        long before = sent;
        long start = System.nanoTime();
        try (MessageProducer producer = session.createProducer(session.createTopic(TOPIC))) {
            producer.setDeliveryMode(how == Sending.BATCHED ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT);
            do {
                take(BATCH);
                for (int i = 0; i < BATCH; i++) {
                    producer.send(warning(session, (int) (sent++ % SUBSCRIBERS), expiring));
                }
                if (how == Sending.BATCHED) {
                    session.commit();
                }
            } while (System.nanoTime() - start < time.toNanos());
        }
        take(IN_FLIGHT);
        room.release(IN_FLIGHT);
        if (strays.get() > 0) {
            throw new CheckFailure("an event reached the wrong subscriber");
        }
        return (sent - before) * 1e9 / (System.nanoTime() - start);
    }

    /** Sends persistent events with an expiry, one at a time, until told to stop. Returns the nanoseconds that each took, sorted. */
    long[] sends(BooleanSupplier done) throws JMSException, InterruptedException {
        LongStream.Builder times = LongStream.builder();
        try (MessageProducer producer = plain.createProducer(plain.createTopic(TOPIC))) {
            do {
                take(1);
                Message message = warning(plain, (int) (sent++ % SUBSCRIBERS), true);
                long start = System.nanoTime();
                producer.send(message);
                times.add(System.nanoTime() - start);
            } while (!done.getAsBoolean());
        }
        return times.build().sorted().toArray();
    }

    /** Subscribes to the active events of so many areas, and reads them. */
    Started start(int areas, int expected) throws JMSException, InterruptedException {
        try (Connection own = factory.createConnection()) {
            Session session = own.createSession(Session.DUPS_OK_ACKNOWLEDGE);
            own.start();
            long start = System.nanoTime();
            MessageConsumer consumer = session.createConsumer(
                    session.createTopic(TOPIC),
                    "area >= " + SUBSCRIBERS + " AND area < " + (SUBSCRIBERS + areas) + " AND ob_start = 'active'");
            Duration call = Duration.ofNanos(System.nanoTime() - start);
            Set<String> ids = new HashSet<>();
            while (ids.size() < expected) {
                Message message = consumer.receive(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
                if (message == null
                        || !message.getBooleanProperty("ob_replayed")
                        || !ids.add(message.getStringProperty("ob_id"))) {
                    throw new CheckFailure("a replay has a gap or a repeat after " + ids.size() + " events");
                }
            }
            while (node.status(Listing.NONE).lifecycle().starting() > 0) {
                Thread.sleep(5);
            }
            Duration replay = Duration.ofNanos(System.nanoTime() - start);
            if (consumer.receiveNoWait() != null) {
                throw new CheckFailure("a replay has more than " + expected + " events");
            }
            return new Started(call, replay);
        }
    }

    @Override
    public void close() throws JMSException {
        try (node;
                factory) {
            connection.close();
        }
    }

    private static Message warning(Session session, int area, boolean expiring) throws JMSException {
        Message message = session.createTextMessage("<Warning xmlns='urn:example:warnings'><area>" + area
                + "</area><note>The river is rising, and the road along it may be closed at short notice.</note>"
                + (expiring ? "<until>2999-01-01T00:00:00Z</until>" : "") + "</Warning>");
        message.setIntProperty("number", area);
        return message;
    }

    private void arrive(int area, Message message) {
        try {
            strays.addAndGet(message.getIntProperty("number") == area ? 0 : 1);
        } catch (JMSException e) {
            strays.incrementAndGet();
        }
        room.release();
    }

    private void take(int events) throws InterruptedException {
        if (!room.tryAcquire(events, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new CheckFailure("events did not reach the plain subscribers");
        }
    }
}
