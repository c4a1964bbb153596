package org.ontobus.cli.faults;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.concurrent.TimeUnit;

/** Holds one durable subscription, and records each delivery before it acknowledges it. */
final class Subscriber extends Client {
    private static final int BATCH = 20;

    private final Habit habit;
    private volatile History.Subscription wanted;
    private volatile History.Subscription made;
    private volatile boolean draining;
    private volatile boolean listening;
    private long backAtNs = System.nanoTime();

    enum Habit {
        STEADY,
        /** It comes and goes every few seconds, and leaves without acknowledging its last deliveries. */
        FITFUL,
        /** It stays away from when it has subscribed until all is healed. */
        ABSENT
    }

    Subscriber(Site site, History history, long seed, History.Subscription subscription, Habit habit) {
        super(site, subscription.interest.name(), history, seed);
        this.habit = habit;
        wanted = subscription;
    }

    /** Subscribes to something else under the same name, as JMS allows. */
    void changeTo(Interest interest) {
        wanted.abandoned = true;
        wanted = history.begin(interest);
    }

    /** Stays from now on. */
    void drain() {
        draining = true;
    }

    boolean isListening() {
        return listening && wanted.equals(made);
    }

    /** Notes the nodes that have confirmed it, as its own node's status shows them, and returns whether so many have. */
    boolean isCoveredOn(int nodes) throws InterruptedException {
        History.Subscription subscription = made;
        if (!wanted.equals(subscription)) {
            return false;
        } else if (subscription.coveredSince.size() < nodes) {
            for (JsonNode node : site.status().at("/grid/nodes")) {
                if (node.get("covered").asBoolean()) {
                    subscription.coveredOn(node.get("name").asText());
                }
            }
        }
        return subscription.coveredSince.size() >= nodes;
    }

    @Override
    boolean isAway() {
        return !draining && made != null && (habit == Habit.ABSENT || System.nanoTime() - backAtNs < 0);
    }

    @Override
    void use(Connection connection) throws JMSException {
        History.Subscription subscription = wanted;
        Interest interest = subscription.interest;
        if (!interest.shared()) {
            connection.setClientID(name);
        }
        Session session = connection.createSession(
                random.nextBoolean() ? Session.SESSION_TRANSACTED : Session.CLIENT_ACKNOWLEDGE);
        Topic topic = session.createTopic(interest.topic());
        MessageConsumer consumer = interest.shared()
                ? session.createSharedDurableConsumer(topic, name, interest.selector())
                : session.createDurableConsumer(topic, name, interest.selector(), false);
        subscription.coveredOn(site.name);
        made = subscription;
        connection.start();
        long leaveAtNs = System.nanoTime() + someSeconds();
        listening = true;
        try {
            receive(session, consumer, subscription, leaveAtNs);
        } finally {
            listening = false;
        }
    }

    private void receive(Session session, MessageConsumer consumer, History.Subscription subscription, long leaveAtNs)
            throws JMSException {
        Message last = null;
        int open = 0;
        while (!isEnding() && !isAway() && subscription.equals(wanted)) {
            Message message = consumer.receive(200);
            if (message != null) {
                subscription.delivered(
                        message.getIntProperty("number"),
                        message.getStringProperty("ob_id"),
                        message.getBody(String.class),
                        message.getJMSRedelivered());
                last = message;
                open++;
            }
            if (habit == Habit.FITFUL && System.nanoTime() - leaveAtNs > 0) {
                backAtNs = System.nanoTime() + someSeconds();
            }
            if (open >= BATCH || (open > 0 && message == null)) {
                if (session.getTransacted()) {
                    session.commit();
                } else {
                    last.acknowledge();
                }
                open = 0;
            }
        }
    }

    private long someSeconds() {
        return TimeUnit.MILLISECONDS.toNanos(500 + random.nextInt(6000));
    }
}
