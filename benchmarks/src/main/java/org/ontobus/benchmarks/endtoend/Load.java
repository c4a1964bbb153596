package org.ontobus.benchmarks.endtoend;

import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** The JMS clients, the same for every contestant: one publisher, and subscribers on a connection of their own. */
final class Load implements CompletionListener, AutoCloseable {
    private static final int SESSIONS = 4;
    /** Keeps a fast broker busy, and lets a slow one finish in seconds. */
    private static final int IN_FLIGHT = 500;

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    /** How long to listen for a stray copy after the last event is in. */
    private static final Duration AFTERMATH = Duration.ofMillis(50);

    private static final Duration SPREADING = Duration.ofSeconds(1);
    /** Without it, the core client waits for each persistent send, whether or not it has a listener. */
    private static final int CONFIRMATION_WINDOW_BYTES = 1 << 20;

    private static final String NUMBER = "sequence";

    final Delays delays = new Delays();

    private final Contestant contestant;
    private final Mode mode;
    private final Orders orders;
    private final Ledger ledger;
    private final Semaphore window = new Semaphore(IN_FLIGHT);
    private final Connection subscribers;
    private final Connection publisher;
    private final Session session;
    private final MessageProducer producer;
    private int sent;

    Load(Contestant contestant, Contestant.Running brokers, Mode mode, Orders orders)
            throws JMSException, InterruptedException {
        this.contestant = contestant;
        this.mode = mode;
        this.orders = orders;
        ledger = new Ledger(orders, contestant.filters());
        subscribers = new ActiveMQConnectionFactory(brokers.subscribers()).createConnection();
        subscribe(subscribers);
        // A plain cluster tells its other broker of a subscription only after it has answered the subscriber.
        Thread.sleep(SPREADING.toMillis());

        ActiveMQConnectionFactory near = new ActiveMQConnectionFactory(brokers.publisher());
        if (mode == Mode.PERSISTENT) {
            near.setConfirmationWindowSize(CONFIRMATION_WINDOW_BYTES);
        }
        publisher = near.createConnection();
        session = publisher.createSession();
        producer = session.createProducer(session.createTopic(Orders.TOPIC));
        producer.setDeliveryMode(mode == Mode.PERSISTENT ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT);
    }

    /** Sends as fast as events arrive, and gives how many did a second. */
    double flood(Duration time) throws JMSException, InterruptedException {
        delays.follow(null);
        int before = ledger.count();
        long start = System.nanoTime();
        for (long left = time.toNanos(); left > 0; left = start + time.toNanos() - System.nanoTime()) {
            if (window.tryAcquire(left, TimeUnit.NANOSECONDS)) {
                send();
            }
        }
        return settle(before, start);
    }

    /** Sends at a fixed rate, and notes the delays. */
    double pace(Duration time, double perSecond) throws JMSException, InterruptedException {
        int before = ledger.count();
        Delays.Schedule schedule = new Delays.Schedule(sent, System.nanoTime(), perSecond);
        delays.follow(schedule);
        while (schedule.due(sent) - schedule.startNanos() < time.toNanos()) {
            long early = schedule.due(sent) - System.nanoTime();
            if (early > 0) {
                LockSupport.parkNanos(early);
            } else if (window.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                send();
            } else {
                break;
            }
        }
        return settle(before, schedule.startNanos());
    }

    @Override
    public void close() throws JMSException {
        publisher.close();
        subscribers.close();
    }

    @Override
    public void onCompletion(Message message) {}

    @Override
    public void onException(Message message, Exception failure) {
        ledger.fault("a send failed: " + failure);
    }

    /** Waits for what is under way, and throws a {@link CheckFailure} if any event went astray. */
    private double settle(int before, long startNanos) throws InterruptedException {
        if (window.tryAcquire(IN_FLIGHT, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            window.release(IN_FLIGHT);
        }
        double rate = (ledger.count() - before) * 1e9 / (System.nanoTime() - startNanos);
        Thread.sleep(AFTERMATH.toMillis());
        ledger.check(sent);
        return rate;
    }

    private void subscribe(Connection connection) throws JMSException {
        connection.setClientID("subscribers");
        List<Session> sessions = new ArrayList<>();
        for (int i = 0; i < SESSIONS; i++) {
            sessions.add(connection.createSession(Session.AUTO_ACKNOWLEDGE));
        }
        jakarta.jms.Topic topic = sessions.get(0).createTopic(Orders.TOPIC);
        int count = contestant.filters() ? orders.accounts() : 1;
        for (int i = 0; i < count; i++) {
            int subscriber = i;
            Session own = sessions.get(i % SESSIONS);
            String selector = contestant.filters() ? Orders.selector(i) : null;
            MessageConsumer consumer = mode == Mode.PERSISTENT
                    ? own.createDurableConsumer(topic, "s" + i, selector, false)
                    : own.createConsumer(topic, selector);
            consumer.setMessageListener(message -> receive(subscriber, message));
        }
        connection.start();
    }

    private void receive(int subscriber, Message message) {
        try {
            int number = message.getIntProperty(NUMBER);
            ledger.arrive(subscriber, number, message.getBody(String.class));
            delays.arrive(number, System.nanoTime());
        } catch (JMSException | RuntimeException e) {
            ledger.fault("subscriber " + subscriber + " could not read a message: " + e);
        }
        window.release();
    }

    private void send() throws JMSException {
        int number = sent++;
        TextMessage message = session.createTextMessage(orders.xml(number));
        message.setIntProperty(NUMBER, number);
        if (contestant.needsProperties()) {
            message.setStringProperty("account", Orders.accountName(orders.account(number)));
            message.setDoubleProperty("price", Orders.PRICE);
        }
        if (mode == Mode.PERSISTENT) {
            producer.send(message, this);
        } else {
            producer.send(message);
        }
    }
}
