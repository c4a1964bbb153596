package org.ontobus.manet.gateway;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.function.Consumer;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One of the gateway's subscriptions at the node, with a thread that takes an event only when the radio has room for it, and
 * acknowledges it when it is safe.
 */
final class Feed {
    private static final long WAIT_MS = 500;
    private static final long FULL_MS = 10;

    private final Order order;
    private final Sides sides;
    private final Session session;
    private final MessageConsumer consumer;
    private final Consumer<Exception> failed;
    private final Thread thread = new Thread(this::run, "ontobus-gateway-feed");
    private volatile boolean retiring;
    private volatile boolean stopping;
    private volatile boolean drained;

    /** Subscribes and starts. {@code failed} is told if the connection is of no more use. */
    Feed(Order order, Connection connection, Sides sides, Consumer<Exception> failed) throws JMSException {
        this.order = order;
        this.sides = sides;
        this.failed = failed;
        session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        try {
            Topic topic = session.createTopic(order.topic());
            // One that is not durable has a name too, by which all nodes know that it is this mesh's.
            consumer = order.durable()
                    ? session.createDurableConsumer(topic, order.name(), order.selector(), false)
                    : session.createSharedConsumer(topic, order.name(), order.selector());
        } catch (JMSException e) {
            session.close();
            throw e;
        }
        thread.setDaemon(true);
        thread.start();
    }

    /** One that is retiring ends when it is empty. Its backlog may hold events that its successor is too young to have. */
    void retiring(boolean value) {
        retiring = value;
    }

    boolean isDrained() {
        return drained;
    }

    /** Only once it is drained. */
    void close(boolean unsubscribe) throws JMSException {
        consumer.close();
        if (unsubscribe && order.durable()) {
            session.unsubscribe(order.name());
        }
        session.close();
    }

    void stop() {
        stopping = true;
    }

    private void run() {
        try {
            while (!stopping && !drained) {
                // One that is retiring looks at once, or a backlog that nobody wants would wait for the radio.
                boolean last = retiring;
                if (last || hasRoom()) {
                    Message message = consumer.receive(WAIT_MS);
                    if (message != null && take(message, last)) {
                        message.acknowledge();
                    }
                    drained = last && message == null && !stopping;
                } else {
                    Thread.sleep(FULL_MS);
                }
            }
        } catch (JMSException | InterruptedException | RuntimeException e) {
            if (!stopping) {
                failed.accept(e);
            }
        }
    }

    private boolean hasRoom() {
        return sides.runner().call(station -> sides.downward().hasRoom(order.durable()));
    }

    /** False if it is stopped before the event is safe. */
    private boolean take(Message message, boolean awaitRoom) throws JMSException, InterruptedException {
        if (Messages.isOfReplay(message)) {
            return true;
        }
        try {
            Downward.Load load = sides.load(message);
            while ((awaitRoom && load.thin() != null && !hasRoom())
                    || !sides.runner().call(station -> sides.downward().send(load, order.durable()))) {
                Thread.sleep(WAIT_MS / 10);
                if (stopping) {
                    return false;
                } else if (!sides.audience().wants(load.full(), load.edition())) {
                    break;
                }
            }
        } catch (RefusedException e) {
            sides.drop(e);
        }
        return true;
    }
}
